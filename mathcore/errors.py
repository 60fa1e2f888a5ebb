"""The two ways in which mathcore declines to answer."""


class InputError(ValueError):
    """The input cannot be right. The message quotes the offending value."""


class CertificateError(ArithmeticError):
    """An answer could not be proved right in double precision, so it was not returned."""
