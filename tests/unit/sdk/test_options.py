import pytest

from tests.support.projects import write_files
from warmrun.sdk.deployments import Deployment
from warmrun_api.base import UnknownFieldWarning


@pytest.mark.parametrize(
    ("option", "hint"), [("min_workers", r"pool=Pool\(min_workers"), ("environment", "env, ")]
)
def test_an_option_that_a_deploy_does_not_have_gives_a_warning(tmp_path, option, hint):
    write_files(tmp_path, {"main.py": "def handler(event): ..."})
    with pytest.warns(UnknownFieldWarning, match=f"no option '{option}'.*{hint}"):
        Deployment.of("hello", tmp_path, **{option: 0})
