"""kubectl reads a kubeconfig as our client does. Nothing here uses the cluster."""

import subprocess
import sys

import pytest

from tests.support.kubeconfigs import AsKubectl, Refused


class TestKubectl(AsKubectl):
    @pytest.fixture
    def get(self, config):
        def get():
            command = ["kubectl", "--context=test", "get", "--raw=/version"]
            done = subprocess.run(command, input="", capture_output=True, text=True, check=False)
            sys.stderr.write(done.stderr)
            if done.returncode:
                raise Refused(done.stderr)

        return get
