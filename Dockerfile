FROM python:3.11-slim

WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY migrations migrations
COPY service service
RUN pip install --no-cache-dir --constraint constraints.txt .
RUN useradd --system --uid 10001 bayeshall && install -d -o bayeshall -m 700 /data

USER bayeshall
WORKDIR /data
ENV BAYESHALL_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
  CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=7)"]
# A container's output is kept as its log, so no first token is printed there.
CMD ["bayeshall", "serve", "--host", "0.0.0.0", "--no-admin"]
