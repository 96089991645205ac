FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /app && /app/bin/pip install --no-cache-dir /source

FROM python:3.13-slim
COPY --from=build /app /app
COPY config/make-database-password /app/bin/
RUN useradd --system cards && install --directory --owner cards --mode 700 /data /secrets
USER cards
ENV PATH=/app/bin:$PATH KINGS_CORNER_DATA_DIR=/data
EXPOSE 8000
CMD ["kings-corner", "serve", "--host", "0.0.0.0"]
