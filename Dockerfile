FROM python:3.11-slim
COPY --from=litestream/litestream:0.5.10 /usr/local/bin/litestream /usr/local/bin/
# CPU torch comes first, as PyPI's Linux build brings several GB of CUDA.
RUN pip install --no-cache-dir --no-deps --index-url https://download.pytorch.org/whl/cpu 'torch>=2.13,<2.14'
COPY . /source
RUN pip install --no-cache-dir /source && useradd --create-home touchline && install -d -o touchline /data
USER touchline
# There is no VOLUME line: a nameless volume would pass the durability check, and vanish with its container.
ENV TOUCHLINE_HOME=/data TOUCHLINE_CONTAINER=1 PYTHONUNBUFFERED=1
ENTRYPOINT ["touchline"]
CMD ["run"]
