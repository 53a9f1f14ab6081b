# /// script
# dependencies = ["huggingface-hub", "numpy", "onnxruntime", "tokenizers~=1.0"]
# ///
"""Turns a text into 384 numbers. Texts that mean the same get vectors that point the same way."""

import numpy
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Padding, Tokenizer

import warmrun

MODEL = "Xenova/all-MiniLM-L6-v2"

tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()

# With one thread, the session has no thread pool to lose in a fork. Workers use the other cores.
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)


@warmrun.tool
@warmrun.batched(max_size=32)
def embed(text: list[str]) -> list[list[float]]:
    """Gives a text's embedding, a vector of length 1."""
    encodings = tokenizer.encode_batch(text, padding=Padding())  # To the longest of the batch.
    ids = numpy.array([each.ids for each in encodings], dtype=numpy.int64)
    mask = numpy.array([each.attention_mask for each in encodings], dtype=numpy.int64)
    inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": numpy.zeros_like(ids)}
    (tokens,) = session.run(None, inputs)
    vectors = (tokens * mask[:, :, None]).sum(axis=1)
    print(f"a batch of {len(text)}")
    return vectors / numpy.linalg.norm(vectors, axis=1, keepdims=True)
