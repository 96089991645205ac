FROM python:3.13-slim AS build
RUN pip install --no-cache-dir "uv==0.14.*"
COPY . /source
WORKDIR /source
# Unlike pip, uv reads the versions that pyproject.toml fixes, which are those that the tests use.
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --no-dev --no-editable --compile-bytecode

FROM python:3.13-slim
COPY --from=build /app /app
COPY config/deploy/make-database-password /app/bin/
RUN useradd --system cards && install --directory --owner cards --mode 700 /data /secrets
USER cards
ENV PATH=/app/bin:$PATH KINGS_CORNER_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
# Not urllib, which would go through any proxy that Docker has been told of.
HEALTHCHECK --interval=30s --timeout=8s --start-period=60s CMD ["python", "-c", "import http.client, sys; site = http.client.HTTPConnection('127.0.0.1', 8000); site.request('GET', '/healthz'); sys.exit(site.getresponse().status != 200)"]
CMD ["kings-corner", "serve", "--host", "0.0.0.0"]
