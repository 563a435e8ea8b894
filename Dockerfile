FROM python:3.13-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/quintain \
    && /opt/quintain/bin/pip install --no-cache-dir -c requirements.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home quintain \
    && install -d -o quintain /app/data
COPY --from=build /opt/quintain /opt/quintain
ENV PATH=/opt/quintain/bin:$PATH PYTHONUNBUFFERED=1
USER quintain
WORKDIR /app
VOLUME /app/data
CMD ["quintain"]
