# /// script
# dependencies = ["grpcio", "huggingface-hub", "numpy", "onnxruntime", "psutil", "scikit-learn"]
# ///
"""Each library is used once at import, which starts its threads, and again in every call.

CASE names the function that sets it up. With AFTER_FORK, that runs in each worker.
"""

import os

import numpy
import psutil

import warmrun

rows = numpy.random.default_rng(0).random((600, 600))
labels = rows[:, 0] > 0.5


def matrices():
    return lambda: float((rows @ rows).sum())


def forest():
    from sklearn.ensemble import RandomForestClassifier

    model = RandomForestClassifier(10, n_jobs=2, random_state=0).fit(rows, labels)
    return lambda: model.score(rows, labels)


def boosting():
    """It runs on OpenMP."""
    from sklearn.ensemble import HistGradientBoostingClassifier

    model = HistGradientBoostingClassifier(max_iter=3).fit(rows[:, :5], labels)
    return lambda: model.score(rows[:, :5], labels)


def onnx():
    import onnxruntime
    from huggingface_hub import hf_hub_download

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = int(os.environ["THREADS"])
    model = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")
    session = onnxruntime.InferenceSession(model, options)
    ones = numpy.ones((4, 32), dtype=numpy.int64)
    inputs = {each.name: ones for each in session.get_inputs()}
    return lambda: float(abs(session.run(None, inputs)[0]).sum())


def channel():
    import grpc

    echo = grpc.insecure_channel(os.environ["ADDRESS"]).unary_unary("/test.Echo/Echo")
    return lambda: int(echo(b"7"))


def set_up():
    global use, expected
    use = globals()[os.environ["CASE"]]()
    expected = use()


if os.environ.get("AFTER_FORK"):
    import grpc  # noqa: F401  The import itself can be shared.
    import onnxruntime  # noqa: F401

    warmrun.after_fork(set_up)
else:
    set_up()


def handler():
    agrees = bool(numpy.isclose(use(), expected))
    return {"agrees": agrees, "pid": os.getpid(), "threads": psutil.Process().num_threads()}
