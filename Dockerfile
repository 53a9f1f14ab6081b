# Every server of warmrun. BASE is any Debian image with Python 3.11 or later.
ARG BASE=python:3.13-slim

# The dependencies come first, so that a change of the source rebuilds only the last layer.
FROM ${BASE} AS dependencies
RUN apt-get update \
    && apt-get install --yes --no-install-recommends binutils ca-certificates \
    && python3 -m venv /opt/uv \
    && /opt/uv/bin/pip install --quiet --no-cache-dir uv
WORKDIR /opt/source
COPY pyproject.toml uv.lock ./
# Some wheels are mostly debugging symbols. psycopg's has been patched, and stripping can break that.
RUN UV_PROJECT_ENVIRONMENT=/opt/warmrun /opt/uv/bin/uv sync --quiet --frozen --no-cache --system-certs \
        --no-default-groups --no-install-project --compile-bytecode --python python3 \
    && find /opt/warmrun -name '*.cpython-*.so' ! -path '*/psycopg_binary/*' -exec strip --strip-debug {} +

FROM dependencies AS project
COPY README.md ./
COPY generated/warmrun_api generated/warmrun_api
COPY handwritten/warmrun handwritten/warmrun
RUN /opt/uv/bin/uv pip install --quiet --no-cache --system-certs --no-deps --python /opt/warmrun \
        --prefix /opt/project . \
    && python3 -m compileall -q /opt/project/lib

FROM ${BASE}
RUN apt-get update \
    && apt-get install --yes --no-install-recommends bash ca-certificates git openssh-client tini \
    && apt-get clean \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 65532 --user-group --home-dir /tmp --no-create-home warmrun \
    && python3 -m compileall -q -x 'test|site-packages' "$(python3 -c 'import os; print(os.path.dirname(os.__file__))')"
COPY --from=dependencies /opt/warmrun /opt/warmrun
COPY --from=project /opt/project /opt/warmrun
ENV PATH=/opt/warmrun/bin:$PATH
USER 65532:65532
WORKDIR /
ENTRYPOINT ["tini", "--", "python", "-m", "warmrun.apps"]
