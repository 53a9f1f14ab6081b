# /// script
# dependencies = ["huggingface-hub", "numpy", "onnxruntime", "tokenizers"]
# ///
"""Turns a text into 384 numbers. Texts that mean the same get vectors that point the same way."""

import numpy
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

import warmrun

MODEL = "Xenova/all-MiniLM-L6-v2"

tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
tokenizer.enable_padding()  # To the longest text of each batch.

# With one thread, the session has no thread pool to lose in a fork. Workers use the other cores.
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)


@warmrun.tool
@warmrun.batched(max_size=32)
def embed(text: list[str]) -> list[list[float]]:
    """Gives a text's embedding, a vector of length 1."""
    encodings = tokenizer.encode_batch(text)
    ids = numpy.array([each.ids for each in encodings])
    mask = numpy.array([each.attention_mask for each in encodings])
    inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": numpy.zeros_like(ids)}
    (tokens,) = session.run(None, inputs)
    vectors = (tokens * mask[:, :, None]).sum(axis=1)
    print(f"a batch of {len(text)}")
    return vectors / numpy.linalg.norm(vectors, axis=1, keepdims=True)
