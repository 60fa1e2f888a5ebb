"""The pictures: what each chapter shows, and the stage that draws it."""
