from io import BytesIO

import av
import numpy as np
import pytest
from PIL import Image
from pptx import Presentation


@pytest.fixture(scope="module")
def deck(published):
    return Presentation(published.path / "slides.pptx")


def test_each_step_has_a_slide_with_a_title_and_notes(deck, published):
    assert tuple(slide.shapes[1].name for slide in deck.slides) == published.steps
    assert deck.slides[3].shapes.title.text == "From the shadow to a formula"
    assert "Multiply out the bracket." in deck.slides[3].notes_slide.notes_text_frame.text


def test_names_are_shown_as_typed(deck, published):
    assert deck.slides[0].shapes.title.text == deck.core_properties.title == published.title
    assert deck.core_properties.author == published.author
    for name in published.classes:
        assert name in deck.slides[2].notes_slide.notes_text_frame.text


def test_a_slide_that_she_adds_has_its_title_in_the_middle(deck):
    title = deck.slide_layouts.get_by_name("Title Only").placeholders[0]
    assert 2 * title.left + title.width == deck.slide_width


def test_each_clip_starts_by_itself(deck):
    for slide in deck.slides:
        (effect,) = slide.element.xpath("p:timing//p:cTn[@presetClass='mediacall']")
        assert effect.get("nodeType") == "afterEffect"
        assert set(slide.element.xpath("p:timing//@spid")) == {str(slide.shapes[1].shape_id)}


def test_each_poster_is_the_last_frame_of_its_silent_clip(deck):
    for slide in deck.slides:
        (link,) = slide.element.xpath(".//a:videoFile/@r:link")
        with av.open(BytesIO(slide.part.related_part(link).blob)) as video:
            assert not video.streams.audio
            *_, last = video.decode(video=0)
        poster = np.asarray(Image.open(BytesIO(slide.shapes[1].poster_frame.blob)), float)
        end = last.to_ndarray(format="rgb24").astype(float)
        assert np.corrcoef(poster.mean(axis=2).ravel(), end.mean(axis=2).ravel())[0, 1] > 0.95
