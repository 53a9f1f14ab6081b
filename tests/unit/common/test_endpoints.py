import base64

from warmrun.common.endpoints import Endpoints
from warmrun_api.limits import CA_BUNDLE_BYTES, CA_BUNDLE_CHARS
from warmrun_api.models import Function

FUNCTION = Function.model_validate(
    {
        "metadata": {"namespace": "default", "name": "f"},
        "spec": {"runtime": "python", "handler": "f.handler", "source": {"inline": ""}},
    }
)


def bundle_in_status(pem):
    return Endpoints("https://gateway", lambda: pem).of_function(FUNCTION).ca_bundle


def test_the_largest_ca_bundle_fits_its_field_exactly():
    pem = b"x" * CA_BUNDLE_BYTES
    assert base64.b64decode(bundle_in_status(pem)) == pem
    assert len(bundle_in_status(pem)) == CA_BUNDLE_CHARS


def test_a_larger_ca_bundle_is_left_out_with_a_warning(caplog):
    assert bundle_in_status(b"x" * (CA_BUNDLE_BYTES + 1)) is None
    assert f"the limit is {CA_BUNDLE_BYTES}" in caplog.text
