# An image with the arena, gcc, g++ and Python. See "Containers" in docs/reference/installing.md.

FROM debian:13 AS build
WORKDIR /source
# Apart from the rest, so that a change to the sources does not install the tools again.
COPY dev .
RUN ./dev install build
COPY . .
# A new warning on another processor must not cost a user the image.
RUN cmake --preset default -DCMAKE_COMPILE_WARNING_AS_ERROR=OFF && ./dev package

# Not the slim image, whose dpkg would leave out the manual and the examples.
FROM debian:13
# More of Debian's packages, such as rustc or python3-numpy.
ARG PACKAGES=""
COPY --from=build /source/build/packages/*.deb /tmp/
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        /tmp/*.deb g++ python3 ca-certificates $PACKAGES \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
    && mkdir -m 1777 /contest
ENV LANG=C.UTF-8
WORKDIR /contest
