# From the project's root: docker build -f deploy/Dockerfile -t kbqas .
FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --create-home --home-dir /data kbqas

USER kbqas
WORKDIR /data
VOLUME /data
ENV KBQAS_DB=/data/kbqas.sqlite3 KBQAS_HOST=0.0.0.0 KBQAS_PORT=8080
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['KBQAS_PORT'])); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["kbqas"]
CMD ["run"]
