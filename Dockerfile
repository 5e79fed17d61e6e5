FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/rushlight uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.13-slim
RUN useradd --uid 1000 --create-home rushlight && install -d -o rushlight -m 700 /data
COPY --from=build /opt/rushlight /opt/rushlight
ENV PATH=/opt/rushlight/bin:$PATH PYTHONUNBUFFERED=1 RUSHLIGHT_DATA=/data
USER rushlight
WORKDIR /home/rushlight
EXPOSE 8000
CMD ["rushlight", "serve", "--no-browser"]
