"""The forest as warmrun's handlers."""

import os

from model import predict

import warmrun


def single(event):
    return predict([event])[0] | {"pid": os.getpid()}


@warmrun.batched(max_size=32)
def batched(events):
    return predict(events)
