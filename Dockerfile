# docker build -t hustings .
# docker run --rm -p 127.0.0.1:8080:8080 hustings demo --host 0.0.0.0
ARG BASE=debian:12-slim

FROM ${BASE} AS build
COPY . /source
RUN /source/scripts/package

FROM ${BASE}
COPY --from=build /source/build/hustings_*.deb /tmp/
# A slim base leaves out /usr/share/doc, where the manual and the licences are.
RUN apt-get update \
    && apt-get install -y --no-install-recommends -o 'Dpkg::Options::=--path-include=/usr/share/doc/hustings/*' \
       /tmp/hustings_*.deb python3-openpyxl \
    && rm -rf /tmp/hustings_*.deb /var/lib/apt/lists/* \
    && useradd --system --uid 900 --user-group --home-dir /data hustings \
    && install -d -m 700 -o hustings -g hustings /data
USER hustings
# Every command's data folder is then /data/hustings-data, with no flag.
WORKDIR /data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["hustings"]
CMD ["serve", "--host", "0.0.0.0"]
