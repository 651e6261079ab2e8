"""The real embedding model, for your own sentences in chapter 17. It needs the `text` extra."""

import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from helpers._inputs import Rows
from helpers.datasets.texts import as_texts, stored_embeddings

NAME = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # the one that made the stored embeddings
FILES = ("tokenizer.json", "onnx/model.onnx")
MOST_PIECES = 256  # of words, in one text: the limit that the model's makers set
SAMPLE = "the cat sleeps"  # has a stored embedding, by which to recognise the model


class Model:
    """Turns English texts into embeddings, on this computer. `download` and `read` make one."""

    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or importing it reports to its makers
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()  # older versions, on Windows
        tokenizer, network = (str(folder / name) for name in FILES)
        self._tokenizer = Tokenizer.from_file(tokenizer).compile()
        self._network = onnxruntime.InferenceSession(network, providers=["CPUExecutionProvider"])

    def embed(self, texts: Sequence[str]) -> Rows:
        """Return a row of 384 numbers for each text. Each row has length 1."""
        rows = np.array([self._mean_of_pieces(text) for text in as_texts(texts)], dtype=float)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    def _mean_of_pieces(self, text: str) -> Rows:
        """Cut a text into pieces of words, get a row for each from the network, and average."""
        pieces = self._tokenizer.encode(text, padding=None, truncation=None).ids
        if len(pieces) > MOST_PIECES:
            raise ValueError(
                f"The text that begins {text[:30]!r} has {len(pieces):,} pieces of words, and the "
                f"model reads at most {MOST_PIECES}. Split it into shorter texts."
            )
        ids = np.array([pieces], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        return self._network.run(None, given)[0][0].mean(axis=0)

    def __repr__(self) -> str:
        return f"Model({NAME})"


def download() -> Model:
    """Load the model. The first call fetches its 90 MB from the Hugging Face hub into a cache."""
    return read(fetch())


def read(folder: str | os.PathLike[str]) -> Model:
    """Load the model from a folder that holds tokenizer.json and onnx/model.onnx."""
    folder = Path(folder).expanduser()
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise FileNotFoundError(
            f"{folder} has no {' and no '.join(missing)}. Copy the files of {NAME} there, "
            "or use text_model.download()."
        )
    _need_extra()
    try:
        model = Model(folder)
        made = model.embed([SAMPLE])[0]
    except Exception as error:  # onnxruntime's errors share no narrower class
        raise ValueError(f"The model in {folder} cannot be run: {error}") from error
    stored = stored_embeddings([SAMPLE])[0]
    if made.shape != stored.shape or made @ stored < 0.99:
        raise ValueError(
            f"The model in {folder} is not {NAME}. Its embeddings cannot be compared with the "
            "stored ones."
        )
    return model


def fetch() -> Path:
    """Download the model's files, unless they are in the cache, and return their folder."""
    _need_extra()
    from huggingface_hub import hf_hub_download

    try:
        paths = [hf_hub_download(NAME, name, revision=REVISION, token=False) for name in FILES]
    except Exception as error:  # a proxy's faults come as errors of any kind
        raise OSError(
            f"{NAME} could not be downloaded: {error}\nTry again, or copy its files into a "
            "folder and use text_model.read(folder)."
        ) from error
    return Path(paths[0]).parent


def _need_extra() -> None:
    if not all(map(find_spec, ["huggingface_hub", "onnxruntime", "tokenizers"])):
        raise ModuleNotFoundError(
            "The text model needs three more packages. In a terminal in the course's folder, run: "
            "uv run --extra text nearest lab. Without uv, run this in a cell: "
            '%pip install huggingface-hub onnxruntime "tokenizers>=1"'
        )
