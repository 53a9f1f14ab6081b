"""Certificates change under traffic, and no server restarts for it."""

import base64
import ssl
from datetime import timedelta

from tests.cluster.harness.caller import calling, failures
from tests.cluster.harness.cluster import until
from tests.cluster.harness.release import HOME
from warmrun.security.authority import Authority
from warmrun.store.kinds import SECRET
from warmrun_api import names


def shown_certificate(caller):
    with caller.connect() as connection:
        return ssl.DER_cert_to_PEM_cert(connection.getpeercert(binary_form=True))


def stored_certificate(cluster):
    secret = cluster.get(SECRET, HOME, names.GATEWAY_SERVING_SECRET)
    return secret and base64.b64decode(secret["data"]["tls.crt"]).decode()


def test_the_serving_certificate_rotates_and_a_bad_key_is_ignored(cluster, release, workloads):
    function, gateway = workloads.function(), release.pods("gateway")[0]
    stray_key = Authority.create().issue(["stray"], timedelta(days=1)).key

    with calling(release, pod=gateway) as caller, caller.steadily(function, callers=4) as replies:
        first = shown_certificate(caller)
        with release.controller_down():  # It would mend the Secret at once.
            broken = {"data": {"tls.key": base64.b64encode(stray_key).decode()}}
            cluster.patch(SECRET, HOME, names.GATEWAY_SERVING_SECRET, broken)
            cluster.remount(gateway)
            until(
                lambda: (
                    shown_certificate(caller) and "last good" in cluster.logs(gateway, "gateway")
                )
            )
            assert shown_certificate(caller) == first

        until(lambda: stored_certificate(cluster) != first)
        cluster.remount(gateway)
        until(lambda: shown_certificate(caller) == stored_certificate(cluster))

    assert replies
    assert not failures(replies)
    before, after = (
        p["status"]["containerStatuses"] for p in (gateway, workloads.current(gateway))
    )
    assert before == after
