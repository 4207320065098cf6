FROM python:3.14-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/pigpoker \
    && /opt/pigpoker/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.14-slim
COPY --from=build /opt/pigpoker /opt/pigpoker
RUN useradd --uid 10001 --create-home pigpoker && install -d -o pigpoker -g pigpoker -m 700 /data
ENV PATH="/opt/pigpoker/bin:$PATH"
USER 10001
# The database is made in the working directory.
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=5m CMD ["pigpoker", "status"]
ENTRYPOINT ["pigpoker"]
