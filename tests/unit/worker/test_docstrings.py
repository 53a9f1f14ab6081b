import pytest

from warmrun.worker.docstrings import parse

GOOGLE = """Looks up.

    Args:
        city (str): Where,
            see: the atlas.

        unit: C or F.

    Returns:
        Degrees.
    """
NUMPY = """Looks up.

    Parameters
    ----------
    city : str
        Where,
        see: the atlas.
    unit
        C or F.

    Returns
    -------
    Degrees.
    """
SPHINX = """Looks up.

    :param str city: Where,
        see: the atlas.
    :type unit: str
    :param unit: C or F.
    :returns: Degrees.
    """


@pytest.mark.parametrize("docstring", [GOOGLE, NUMPY, SPHINX])
def test_parameters_leave_the_description(docstring):
    description, parameters = parse(docstring)
    assert parameters == {"city": "Where, see: the atlas.", "unit": "C or F."}
    assert description.startswith("Looks up.\n\n") and description.endswith("Degrees.")
    assert "unit" not in description


def test_a_function_may_have_no_docstring():
    assert parse(None) == ("", {})
