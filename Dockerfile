FROM maven:3-eclipse-temurin-25 AS build
WORKDIR /src
COPY . .
RUN mvn --batch-mode --quiet -Dquick -Dmaven.test.skip --projects cli --also-make package

FROM eclipse-temurin:25-jre
RUN useradd --uid 10001 --user-group --no-create-home wick \
    && install --directory --owner wick --group wick --mode 700 /var/lib/wick
COPY --from=build /src/cli/target/lib /opt/wick/lib
COPY --from=build /src/cli/target/wick.jar /opt/wick/wick.jar
COPY --from=build /src/bin/jvm.options /opt/wick/jvm.options
COPY --from=build /src/bin/wick-in-image /opt/wick/wick
ENV PATH=/opt/wick:$PATH
ENV LC_ALL=C.UTF-8
# One level down, since a store must start empty and a volume may hold lost+found.
ENV WICK_STORE=/var/lib/wick/store
USER 10001
VOLUME /var/lib/wick
EXPOSE 8086
ENTRYPOINT ["/opt/wick/wick"]
CMD ["serve", "--bind", "0.0.0.0", "--port", "8086"]
