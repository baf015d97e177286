FROM python:3.14-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/tripeaks \
    && /opt/tripeaks/bin/pip install --no-cache-dir --constraint constraints.txt hatchling \
    && /opt/tripeaks/bin/pip install --no-cache-dir --constraint constraints.txt --no-build-isolation .

FROM python:3.14-slim
COPY --from=build /opt/tripeaks /opt/tripeaks
RUN useradd --uid 10001 --create-home tripeaks && install -d -m 700 -o tripeaks /data
ENV PATH=/opt/tripeaks/bin:$PATH TRIPEAKS_DATA_DIR=/data NUMBA_CACHE_DIR=/data/numba
USER 10001
WORKDIR /home/tripeaks
VOLUME /data
EXPOSE 8000
CMD ["tripeaks", "serve", "--host", "0.0.0.0"]
