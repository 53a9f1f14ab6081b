# Every server of warmrun. BASE is any Debian image with Python 3.11 or later.
ARG BASE=python:3.13-slim
FROM ${BASE}

RUN apt-get update \
    && apt-get install --yes --no-install-recommends bash ca-certificates git openssh-client tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 65532 --user-group --home-dir /tmp --no-create-home warmrun \
    && python3 -m compileall -q -x 'test|site-packages' "$(python3 -c 'import os; print(os.path.dirname(os.__file__))')"

# The dependencies come first, so that a change of the source rebuilds only the last layers.
ENV PATH=/opt/warmrun/bin:$PATH
WORKDIR /opt/source
COPY pyproject.toml uv.lock ./
RUN python3 -m venv /tmp/uv \
    && /tmp/uv/bin/pip install --quiet --no-cache-dir uv \
    && UV_PROJECT_ENVIRONMENT=/opt/warmrun /tmp/uv/bin/uv sync --quiet --frozen --no-cache --system-certs \
        --no-default-groups --no-install-project --compile-bytecode --python python3 \
    && rm -rf /tmp/uv

COPY README.md ./
COPY generated/warmrun_api generated/warmrun_api
COPY handwritten/warmrun handwritten/warmrun
RUN uv pip install --quiet --no-cache --system-certs --no-deps --python /opt/warmrun . \
    && python -m compileall -q /opt/warmrun/lib/python3*/site-packages/warmrun*

USER 65532:65532
WORKDIR /
ENTRYPOINT ["tini", "--", "python", "-m", "warmrun.apps"]
