import pytest

from warmrun.evaluator.pods.manifests import template
from warmrun_api.models import TemplateOverrides
from warmrun_api.settings import EvaluatorSettings


@pytest.mark.parametrize("fixed", [True, False])
def test_a_function_pod_can_leave_its_user_to_the_cluster(fixed):
    security = template(EvaluatorSettings(fixed_user=fixed), TemplateOverrides())["securityContext"]
    assert security["runAsNonRoot"]
    assert ("runAsUser" in security, "runAsGroup" in security) == (fixed, fixed)
