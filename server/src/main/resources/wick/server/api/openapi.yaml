openapi: 3.0.3
info:
  title: Wick
  version: "1"
  description: >-
    Market ticks in, ticks and bars out. Under `/api` are Wick's own routes, whose parameters are
    named as the command line's flags are; one that a route does not know is refused. Under
    `/api/v2` is the part of InfluxDB's API that Wick follows.
  license: {name: Apache-2.0}
servers:
  - url: /
security:
  - token: []
tags:
  - {name: Queries, description: "Ticks and bars, stored and live."}
  - {name: Tables, description: What `wick table` and `wick load` do.}
  - {name: Pipelines, description: Refinery's pipelines.}
  - {name: InfluxDB, description: "Writes, deletes and accounts, as InfluxDB 2 has them."}
  - {name: Tasks, description: Flux scripts that run on a schedule.}
  - {name: Server, description: The server itself.}

paths:
  /api/bars:
    get:
      tags: [Queries]
      operationId: getBars
      summary: Make OHLC bars
      parameters:
        - $ref: "#/components/parameters/table"
        - $ref: "#/components/parameters/as-of"
        - $ref: "#/components/parameters/sym"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/before"
        - $ref: "#/components/parameters/session"
        - $ref: "#/components/parameters/where"
        - $ref: "#/components/parameters/tz"
        - $ref: "#/components/parameters/by"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/order"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/timeout"
        - $ref: "#/components/parameters/explain"
        - $ref: "#/components/parameters/every"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/label"
        - $ref: "#/components/parameters/fill"
        - $ref: "#/components/parameters/price"
        - $ref: "#/components/parameters/size"
      responses:
        "200": {$ref: "#/components/responses/Rows"}
        default: {$ref: "#/components/responses/Error"}

  /api/ticks:
    get:
      tags: [Queries]
      operationId: getTicks
      summary: Select ticks
      parameters:
        - $ref: "#/components/parameters/table"
        - $ref: "#/components/parameters/as-of"
        - $ref: "#/components/parameters/sym"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/before"
        - $ref: "#/components/parameters/session"
        - $ref: "#/components/parameters/where"
        - $ref: "#/components/parameters/tz"
        - $ref: "#/components/parameters/by"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/order"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/timeout"
        - $ref: "#/components/parameters/explain"
        - {name: last, in: query, description: Only each symbol's last tick at or before `to`., schema: {type: boolean}}
      responses:
        "200": {$ref: "#/components/responses/Rows"}
        default: {$ref: "#/components/responses/Error"}

  /api/getTicks:
    post:
      tags: [Queries]
      operationId: refineryGetTicks
      summary: Select ticks with Refinery's keys
      parameters:
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/timeout"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TicksKeys"}
      responses:
        "200": {$ref: "#/components/responses/Rows"}
        default: {$ref: "#/components/responses/Error"}

  /api/getStats:
    post:
      tags: [Queries]
      operationId: refineryGetStats
      summary: Work out analytics with Refinery's keys
      parameters:
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/timeout"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/StatsKeys"}
      responses:
        "200": {$ref: "#/components/responses/Rows"}
        default: {$ref: "#/components/responses/Error"}

  /api/live:
    get:
      tags: [Queries]
      operationId: follow
      summary: Follow ticks, or bars, as they are written
      parameters:
        - $ref: "#/components/parameters/table"
        - $ref: "#/components/parameters/sym"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/before"
        - $ref: "#/components/parameters/session"
        - $ref: "#/components/parameters/where"
        - $ref: "#/components/parameters/tz"
        - $ref: "#/components/parameters/by"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/order"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/timeout"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/label"
        - $ref: "#/components/parameters/price"
        - $ref: "#/components/parameters/size"
        - {name: last, in: query, description: Start with each symbol's last tick., schema: {type: boolean}}
        - {name: every, in: query, description: Follow bars of this length., schema: {type: string}}
        - {name: fill, in: query, description: Bars that are followed cannot be filled., schema: {type: string, enum: [none]}}
        - {name: closed-only, in: query, description: Leave out bars that are forming., schema: {type: boolean}}
        - {name: format, in: query, description: That of the rows., schema: {type: string, enum: [jsonl, csv], default: jsonl}}
      responses:
        "200":
          description: >-
            Server-sent events. `rows` and `changed` have a row on each line of data, and `columns`
            has CSV's header. `ready` follows the stored rows, which `from` asks for. The last is
            `done`, at the `limit`, or `dropped`, which has an error's `code` and `message`.
          content:
            text/event-stream: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}

  /api/tables:
    get:
      tags: [Tables]
      operationId: listTables
      summary: List the tables that the token may read
      description: The columns are `table`, `rows`, `bytes`, `first`, `last` and `version`.
      parameters:
        - $ref: "#/components/parameters/format"
      responses:
        "200": {$ref: "#/components/responses/Rows"}
        default: {$ref: "#/components/responses/Error"}

  /api/tables/show:
    get:
      tags: [Tables]
      operationId: showTable
      summary: Describe a table's columns, span, size and symbols
      parameters:
        - $ref: "#/components/parameters/table"
        - $ref: "#/components/parameters/as-of"
        - {name: all, in: query, description: "List every symbol, not just 20.", schema: {type: boolean}}
      responses:
        "200":
          description: The table at that version.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Description"}
        default: {$ref: "#/components/responses/Error"}

  /api/tables/history:
    get:
      tags: [Tables]
      operationId: listVersions
      summary: List a table's versions
      description: The columns are `version`, `time`, `action`, `added`, `removed` and `detail`.
      parameters:
        - $ref: "#/components/parameters/table"
        - $ref: "#/components/parameters/format"
      responses:
        "200": {$ref: "#/components/responses/Rows"}
        default: {$ref: "#/components/responses/Error"}

  /api/tables/verify:
    get:
      tags: [Tables]
      operationId: verifyTables
      summary: Check files against their checksums
      parameters:
        - {name: table, in: query, description: "Without it, all that the token may read.", schema: {type: string}}
      responses:
        "200":
          description: Each table's faults. A sound table has none.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties:
                    table: {type: string}
                    faults: {$ref: "#/components/schemas/Texts"}
        default: {$ref: "#/components/responses/Error"}

  /api/tables/create:
    post:
      tags: [Tables]
      operationId: createTable
      summary: Make an empty table
      parameters:
        - $ref: "#/components/parameters/table"
        - name: columns
          in: query
          description: Names and types. Without them, the first load decides.
          schema: {type: string, example: "time:time,sym:symbol,price:double"}
        - $ref: "#/components/parameters/symbol"
        - $ref: "#/components/parameters/price"
        - $ref: "#/components/parameters/size"
        - $ref: "#/components/parameters/tags"
        - $ref: "#/components/parameters/by"
        - $ref: "#/components/parameters/partition-by"
        - $ref: "#/components/parameters/key"
        - $ref: "#/components/parameters/no-key"
        - $ref: "#/components/parameters/append"
        - $ref: "#/components/parameters/no-append"
        - $ref: "#/components/parameters/input-every"
        - $ref: "#/components/parameters/input-label"
      responses:
        "200": {$ref: "#/components/responses/Outcome"}
        default: {$ref: "#/components/responses/Error"}

  /api/tables/set:
    post:
      tags: [Tables]
      operationId: setTable
      summary: Change a table's roles, key or partitions
      parameters:
        - $ref: "#/components/parameters/table"
        - $ref: "#/components/parameters/symbol"
        - $ref: "#/components/parameters/price"
        - $ref: "#/components/parameters/size"
        - $ref: "#/components/parameters/tags"
        - $ref: "#/components/parameters/by"
        - $ref: "#/components/parameters/partition-by"
        - $ref: "#/components/parameters/key"
        - $ref: "#/components/parameters/no-key"
        - $ref: "#/components/parameters/append"
        - $ref: "#/components/parameters/no-append"
        - $ref: "#/components/parameters/input-every"
        - $ref: "#/components/parameters/input-label"
      responses:
        "200": {$ref: "#/components/responses/Outcome"}
        default: {$ref: "#/components/responses/Error"}

  /api/tables/delete:
    post:
      tags: [Tables]
      operationId: deleteRows
      summary: Remove rows by span, symbol or filter
      description: Give either a selection or `all`. The rows can be restored for seven days.
      parameters:
        - $ref: "#/components/parameters/table"
        - $ref: "#/components/parameters/sym"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/before"
        - $ref: "#/components/parameters/session"
        - $ref: "#/components/parameters/where"
        - $ref: "#/components/parameters/tz"
        - {name: all, in: query, description: Remove every row., schema: {type: boolean}}
      responses:
        "200": {$ref: "#/components/responses/Outcome"}
        default: {$ref: "#/components/responses/Error"}

  /api/tables/drop:
    post:
      tags: [Tables]
      operationId: dropTable
      summary: Remove a table
      description: It can be restored for seven days.
      parameters:
        - $ref: "#/components/parameters/table"
      responses:
        "200": {$ref: "#/components/responses/Outcome"}
        default: {$ref: "#/components/responses/Error"}

  /api/tables/restore:
    post:
      tags: [Tables]
      operationId: restoreTable
      summary: Undo one version, and keep the later ones
      parameters:
        - $ref: "#/components/parameters/table"
        - name: version
          in: query
          description: Without it, the latest delete, replace or drop.
          schema: {type: integer, format: int64, minimum: 1}
      responses:
        "200": {$ref: "#/components/responses/Outcome"}
        default: {$ref: "#/components/responses/Error"}

  /api/tables/compact:
    post:
      tags: [Tables]
      operationId: compactTable
      summary: Merge a table's small and overlapping files
      parameters:
        - $ref: "#/components/parameters/table"
        - {name: all, in: query, description: Write every file again., schema: {type: boolean}}
      responses:
        "200": {$ref: "#/components/responses/Outcome"}
        default: {$ref: "#/components/responses/Error"}

  /api/load:
    post:
      tags: [Tables]
      operationId: load
      summary: Load files into a table, whole or not at all
      parameters:
        - $ref: "#/components/parameters/table"
        - $ref: "#/components/parameters/append"
        - {name: replace, in: query, description: Put each file in place of its symbols' rows over its span., schema: {type: boolean}}
        - $ref: "#/components/parameters/by"
        - $ref: "#/components/parameters/key"
        - $ref: "#/components/parameters/partition-by"
        - $ref: "#/components/parameters/stamp-time"
        - {name: commit-each-file, in: query, description: Keep the files that were loaded before a failure., schema: {type: boolean}}
        - {name: skip-bad-rows, in: query, description: "Leave bad rows out, and return them.", schema: {type: boolean}}
        - {name: input-format, in: query, description: "A vendor's layout, or `csv` for none.", schema: {type: string}}
        - $ref: "#/components/parameters/input-columns"
        - $ref: "#/components/parameters/input-tz"
        - $ref: "#/components/parameters/time-format"
        - $ref: "#/components/parameters/time-unit"
        - $ref: "#/components/parameters/encoding"
        - $ref: "#/components/parameters/decimal"
        - {name: set, in: query, description: "A column with one value, as in `venue=X`.", schema: {$ref: "#/components/schemas/Texts"}}
        - $ref: "#/components/parameters/input-every"
        - $ref: "#/components/parameters/input-label"
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file:
                  description: >-
                    Symbols and layouts may come from a file's name, which can hold folders. A
                    part's `Content-Location` header can give a fuller path, percent-encoded.
                  type: array
                  items: {type: string, format: binary}
                skipped:
                  description: Empty parts that name the files left out, for the note on them.
                  type: array
                  items: {type: string, format: binary}
      responses:
        "200":
          description: The load is on disk.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/Outcome"
                  - type: object
                    properties:
                      rejects:
                        type: array
                        items:
                          type: object
                          properties:
                            file: {type: string}
                            line: {type: integer, format: int64}
                            cause: {type: string}
                            row: {type: string, nullable: true}
        default: {$ref: "#/components/responses/Error"}

  /api/publish:
    get:
      tags: [Pipelines]
      operationId: describePublishing
      summary: Say what a publisher must send to a table
      parameters:
        - $ref: "#/components/parameters/table"
        - $ref: "#/components/parameters/stamp-time"
      responses:
        "200":
          description: The columns in their order.
          content:
            application/json:
              schema:
                type: object
                properties:
                  columns: {type: array, items: {type: object, properties: {name: {type: string}, type: {type: string}}}}
                  time: {type: string, nullable: true, description: "The time column, unless the server gives the time."}
                  needed: {$ref: "#/components/schemas/Texts"}
                  roles: {type: object, additionalProperties: {type: string}, description: "The columns that a header may also call time, sym, price and size."}
                  repeatable: {type: boolean, description: Whether rows that are sent twice are stored once.}
                  heldBy: {type: string, nullable: true, description: The pipeline whose rollover the rows wait for.}
        default: {$ref: "#/components/responses/Error"}
    post:
      tags: [Pipelines]
      operationId: publish
      summary: Add rows to a table that exists, whole or not at all
      description: >-
        A request counts as one file. To send a file in several, add the column `wick copy` to the
        header, with 1 where the file has a row for the first time, 2 for the second, and so on.
      parameters:
        - $ref: "#/components/parameters/table"
        - $ref: "#/components/parameters/stamp-time"
        - $ref: "#/components/parameters/input-columns"
        - $ref: "#/components/parameters/input-tz"
        - $ref: "#/components/parameters/time-format"
        - $ref: "#/components/parameters/time-unit"
        - $ref: "#/components/parameters/decimal"
        - $ref: "#/components/parameters/encoding"
      requestBody:
        required: true
        content:
          text/csv:
            schema: {type: string}
      responses:
        "200":
          description: The rows are on disk.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RowCount"}
        default: {$ref: "#/components/responses/Error"}

  /api/pipelines:
    get:
      tags: [Pipelines]
      operationId: listPipelines
      summary: List the pipelines that have a table which the token may read
      responses:
        "200":
          description: The pipelines.
          content:
            application/json:
              schema:
                type: object
                properties:
                  pipelines: {type: array, items: {$ref: "#/components/schemas/Pipeline"}}
        default: {$ref: "#/components/responses/Error"}

  /api/pipelines/{name}/rollover:
    post:
      tags: [Pipelines]
      operationId: rollOver
      summary: Force a pipeline's end of day
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}}
        - {name: include-today, in: query, description: Show today's rows too., schema: {type: boolean}}
      responses:
        "200":
          description: How many held rows can now be read.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RowCount"}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/write:
    post:
      tags: [InfluxDB]
      operationId: write
      summary: Write line protocol
      description: The body may be in gzip. Status 422 means that some points were dropped, and the rest stored.
      parameters:
        - $ref: "#/components/parameters/org"
        - $ref: "#/components/parameters/orgID"
        - $ref: "#/components/parameters/bucket"
        - $ref: "#/components/parameters/bucketID"
        - $ref: "#/components/parameters/precision"
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string, example: "trades,symbol=ACME price=101.5,size=20"}
      responses:
        "204": {description: The points are on disk.}
        default: {$ref: "#/components/responses/Error"}

  /write:
    post:
      tags: [InfluxDB]
      operationId: writeV1
      summary: Write line protocol as to InfluxDB 1
      security: [{token: []}, {password: []}, {p: []}]
      parameters:
        - $ref: "#/components/parameters/precision"
        - {name: db, in: query, required: true, description: The bucket., schema: {type: string}}
        - {name: rp, in: query, description: Makes the bucket `db/rp`., schema: {type: string}}
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string, example: "trades,symbol=ACME price=101.5,size=20"}
      responses:
        "204": {description: The points are on disk.}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/delete:
    post:
      tags: [InfluxDB]
      operationId: deletePoints
      summary: Remove a bucket's rows by span and predicate
      parameters:
        - $ref: "#/components/parameters/org"
        - $ref: "#/components/parameters/orgID"
        - $ref: "#/components/parameters/bucket"
        - $ref: "#/components/parameters/bucketID"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Deletion"}
      responses:
        "204": {description: They can be restored for seven days.}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/query:
    post:
      tags: [InfluxDB]
      operationId: queryFlux
      summary: Run a Flux script
      description: >-
        What the script gives to `to()` is stored once its results have been worked out.
        A failure after the first 64 KB ends the reply with a table of the columns `error` and `reference`.
      parameters:
        - {name: org, in: query, schema: {type: string}}
        - {name: orgID, in: query, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/vnd.flux:
            schema: {type: string}
          application/json:
            schema:
              type: object
              required: [query]
              properties:
                query: {type: string}
                type: {type: string, enum: [flux]}
                now: {type: string, format: date-time}
                extern: {type: object, description: A syntax tree that gives names to plain values.}
                dialect:
                  type: object
                  properties:
                    header: {type: boolean, default: true}
                    delimiter: {type: string, default: ","}
                    annotations:
                      type: array
                      items: {type: string, enum: [group, datatype, default]}
      responses:
        "200":
          description: The results.
          content:
            text/csv:
              schema: {type: string}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/setup:
    get:
      tags: [InfluxDB]
      operationId: getSetup
      summary: Say whether the store is still to be set up
      security: []
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                properties:
                  allowed: {type: boolean}
        default: {$ref: "#/components/responses/Error"}
    post:
      tags: [InfluxDB]
      operationId: setUp
      summary: Make the organisation, and a first user, bucket and token
      security: []
      parameters:
        - {name: code, in: query, description: The one-time code that the server printed., schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Setup"}
      responses:
        "201":
          description: What was made.
          content:
            application/json:
              schema:
                type: object
                properties:
                  user: {$ref: "#/components/schemas/User"}
                  org: {$ref: "#/components/schemas/Organisation"}
                  bucket: {$ref: "#/components/schemas/Bucket"}
                  auth: {$ref: "#/components/schemas/Authorization"}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/orgs:
    get:
      tags: [InfluxDB]
      operationId: listOrganisations
      summary: List the one organisation
      parameters:
        - $ref: "#/components/parameters/org"
        - $ref: "#/components/parameters/orgID"
      responses:
        "200":
          description: A list of one.
          content:
            application/json:
              schema:
                type: object
                properties:
                  orgs: {type: array, items: {$ref: "#/components/schemas/Organisation"}}
        default: {$ref: "#/components/responses/Error"}
    post:
      tags: [InfluxDB]
      operationId: createOrganisation
      summary: Say that a store has one organisation
      responses:
        "422": {$ref: "#/components/responses/Error"}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/orgs/{id}:
    get:
      tags: [InfluxDB]
      operationId: getOrganisation
      summary: Show the organisation
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: The organisation.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Organisation"}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/me:
    get:
      tags: [InfluxDB]
      operationId: getMe
      summary: Show the token's owner
      responses:
        "200":
          description: The user, with the token's id as authorizationID.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/User"}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/users:
    get:
      tags: [InfluxDB]
      operationId: listUsers
      summary: List the users that the token may read
      parameters:
        - {name: name, in: query, schema: {type: string}}
        - {name: id, in: query, schema: {type: string}}
      responses:
        "200":
          description: The users.
          content:
            application/json:
              schema:
                type: object
                properties:
                  users: {type: array, items: {$ref: "#/components/schemas/User"}}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/users/{id}:
    get:
      tags: [InfluxDB]
      operationId: getUser
      summary: Show a user
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: The user.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/User"}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/buckets:
    get:
      tags: [InfluxDB]
      operationId: listBuckets
      summary: List the buckets that the token may read
      parameters:
        - $ref: "#/components/parameters/org"
        - $ref: "#/components/parameters/orgID"
        - {name: name, in: query, schema: {type: string}}
        - {name: id, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
        - {name: offset, in: query, schema: {type: integer, minimum: 0}}
        - {name: after, in: query, description: Start after the bucket with this id., schema: {type: string}}
      responses:
        "200":
          description: One page. `links.next` leads to the next.
          content:
            application/json:
              schema:
                type: object
                properties:
                  buckets: {type: array, items: {$ref: "#/components/schemas/Bucket"}}
                  links: {type: object, additionalProperties: {type: string}}
        default: {$ref: "#/components/responses/Error"}
    post:
      tags: [InfluxDB]
      operationId: createBucket
      summary: Make a bucket
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Bucket"}
      responses:
        "201":
          description: The bucket.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Bucket"}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/buckets/{id}:
    get:
      tags: [InfluxDB]
      operationId: getBucket
      summary: Show a bucket
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: The bucket.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Bucket"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      tags: [InfluxDB]
      operationId: updateBucket
      summary: Change a bucket's name, description or retention
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Bucket"}
      responses:
        "200":
          description: The bucket.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Bucket"}
        default: {$ref: "#/components/responses/Error"}
    post:
      tags: [InfluxDB]
      operationId: updateBucketByPost
      summary: The same as PATCH, for clients that cannot send one
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Bucket"}
      responses:
        "200":
          description: The bucket.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Bucket"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [InfluxDB]
      operationId: deleteBucket
      summary: Delete a bucket and drop its tables
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: It is gone.}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/authorizations:
    get:
      tags: [InfluxDB]
      operationId: listTokens
      summary: List tokens
      parameters:
        - $ref: "#/components/parameters/org"
        - $ref: "#/components/parameters/orgID"
        - {name: user, in: query, schema: {type: string}}
        - {name: userID, in: query, schema: {type: string}}
      responses:
        "200":
          description: The tokens, without their secrets.
          content:
            application/json:
              schema:
                type: object
                properties:
                  authorizations: {type: array, items: {$ref: "#/components/schemas/Authorization"}}
        default: {$ref: "#/components/responses/Error"}
    post:
      tags: [InfluxDB]
      operationId: createToken
      summary: Make a token, with no right that the caller lacks
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Authorization"}
      responses:
        "201":
          description: The one reply that has its secret.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Authorization"}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/authorizations/{id}:
    get:
      tags: [InfluxDB]
      operationId: getToken
      summary: Show a token
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: The token, without its secret.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Authorization"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      tags: [InfluxDB]
      operationId: updateToken
      summary: Change a token's status or description
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Authorization"}
      responses:
        "200":
          description: The token, without its secret.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Authorization"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [InfluxDB]
      operationId: deleteToken
      summary: Revoke a token
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: It is gone.}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/tasks:
    get:
      tags: [Tasks]
      operationId: listTasks
      summary: List the tasks that the token may see
      parameters:
        - $ref: "#/components/parameters/org"
        - $ref: "#/components/parameters/orgID"
        - {name: name, in: query, schema: {type: string}}
        - {name: user, in: query, description: The owner's id., schema: {type: string}}
        - {name: status, in: query, schema: {type: string, enum: [active, inactive]}}
        - {name: after, in: query, description: Only those made after the one with this id., schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 500, default: 100}}
      responses:
        "200":
          description: One page. `links.next` leads to the next.
          content:
            application/json:
              schema:
                type: object
                properties:
                  tasks: {type: array, items: {$ref: "#/components/schemas/Task"}}
                  links: {type: object, additionalProperties: {type: string}}
        default: {$ref: "#/components/responses/Error"}
    post:
      tags: [Tasks]
      operationId: createTask
      summary: Make a task, which runs with this token's rights
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Task"}
      responses:
        "201": {$ref: "#/components/responses/Task"}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/tasks/{id}:
    get:
      tags: [Tasks]
      operationId: getTask
      summary: Show a task
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200": {$ref: "#/components/responses/Task"}
        default: {$ref: "#/components/responses/Error"}
    patch:
      tags: [Tasks]
      operationId: updateTask
      summary: Change a task. A different script hands it to this token
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Task"}
      responses:
        "200": {$ref: "#/components/responses/Task"}
        default: {$ref: "#/components/responses/Error"}
    post:
      tags: [Tasks]
      operationId: updateTaskByPost
      summary: The same as PATCH, for clients that cannot send that
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Task"}
      responses:
        "200": {$ref: "#/components/responses/Task"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Tasks]
      operationId: deleteTask
      summary: Delete a task and its runs
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: It is gone.}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/tasks/{id}/logs:
    get:
      tags: [Tasks]
      operationId: getTaskLog
      summary: Show the logs of a task's runs
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200": {$ref: "#/components/responses/Log"}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/tasks/{id}/runs:
    get:
      tags: [Tasks]
      operationId: listRuns
      summary: List a task's runs
      parameters:
        - $ref: "#/components/parameters/id"
        - {name: after, in: query, description: Only those made after the one with this id., schema: {type: string}}
        - {name: afterTime, in: query, description: Only those scheduled after this., schema: {type: string, format: date-time}}
        - {name: beforeTime, in: query, description: Only those scheduled before this., schema: {type: string, format: date-time}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 500, default: 100}}
      responses:
        "200":
          description: The newest first.
          content:
            application/json:
              schema:
                type: object
                properties:
                  runs: {type: array, items: {$ref: "#/components/schemas/Run"}}
                  links: {type: object, additionalProperties: {type: string}}
        default: {$ref: "#/components/responses/Error"}
    post:
      tags: [Tasks]
      operationId: requestRun
      summary: Ask for a run, as of `scheduledFor` or else this second
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: false
        content:
          application/json:
            schema: {type: object, properties: {scheduledFor: {type: string, format: date-time}}}
      responses:
        "201": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/tasks/{id}/runs/{run}:
    get:
      tags: [Tasks]
      operationId: getRun
      summary: Show a run
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/run"
      responses:
        "200": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Tasks]
      operationId: cancelRun
      summary: Cancel a run that has not ended
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/run"
      responses:
        "204": {description: It has ended or soon will.}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/tasks/{id}/runs/{run}/retry:
    post:
      tags: [Tasks]
      operationId: retryRun
      summary: Ask for a new run with the same time
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/run"
      responses:
        "200": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Error"}

  /api/v2/tasks/{id}/runs/{run}/logs:
    get:
      tags: [Tasks]
      operationId: getRunLog
      summary: Show a run's log
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/run"
      responses:
        "200": {$ref: "#/components/responses/Log"}
        default: {$ref: "#/components/responses/Error"}

  /ping:
    get:
      tags: [Server]
      operationId: ping
      summary: Answer
      security: []
      responses:
        "204": {description: The server is up.}
        default: {$ref: "#/components/responses/Error"}

  /health:
    get:
      tags: [Server]
      operationId: getHealth
      summary: Say that the server is up
      security: []
      responses:
        "200":
          description: As InfluxDB says it.
          content:
            application/json:
              schema:
                type: object
                properties:
                  name: {type: string}
                  message: {type: string}
                  status: {type: string, example: pass}
                  version: {type: string}
        "503": {description: "The same with the status fail, while flushes or writes to the journal are failing."}
        default: {$ref: "#/components/responses/Error"}

  /ready:
    get:
      tags: [Server]
      operationId: getReady
      summary: Say how long the server has been up
      security: []
      responses:
        "200":
          description: As InfluxDB says it.
          content:
            application/json:
              schema:
                type: object
                properties:
                  status: {type: string, example: ready}
                  started: {type: string, format: date-time}
                  up: {type: string}
        default: {$ref: "#/components/responses/Error"}

  /metrics:
    get:
      tags: [Server]
      operationId: getMetrics
      summary: Give the metrics
      responses:
        "200":
          description: Prometheus's text format.
          content:
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/Error"}

  /api/openapi.yaml:
    get:
      tags: [Server]
      operationId: getOpenApi
      summary: This description
      responses:
        "200":
          description: OpenAPI 3.
          content:
            application/yaml:
              schema: {type: string}
        default: {$ref: "#/components/responses/Error"}

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: A token from `wick token`. InfluxDB's `Token` may stand in place of `Bearer`.
    password: {type: http, scheme: basic, description: "A token as the password, with any user."}
    p: {type: apiKey, in: query, name: p, description: A token.}

  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    run: {name: run, in: path, required: true, schema: {type: string}}
    org: {name: org, in: query, description: The organisation's name or id., schema: {type: string}}
    orgID: {name: orgID, in: query, schema: {type: string}}
    precision: {name: precision, in: query, schema: {type: string, enum: [ns, us, ms, s], default: ns}}
    table:
      name: table
      in: query
      required: true
      description: "`BUCKET/TABLE`, or a bare name in the bucket `default`."
      schema: {type: string}
    as-of: {name: as-of, in: query, description: "A version or a time: `12`, `2024-05-14`, `-1h`.", schema: {type: string}}
    format:
      name: format
      in: query
      description: Without it, `Accept` decides.
      schema: {type: string, enum: [csv, json, jsonl, arrow, feather, parquet, table], default: csv}
    sym: {name: sym, in: query, description: "Only these symbols, with commas between.", schema: {type: string}}
    from: {name: from, in: query, description: "From this time on: `2024-05-14T09:30`, `-7d`.", schema: {type: string}}
    to: {name: to, in: query, description: Before this time. A bare date includes its whole day., schema: {type: string}}
    before: {name: before, in: query, description: Before this time or date., schema: {type: string}}
    session: {name: session, in: query, description: "Only these trading hours: `09:30-16:00`.", schema: {type: string}}
    where: {name: where, in: query, description: "Only rows that pass every test: `size>=100`.", schema: {$ref: "#/components/schemas/Texts"}}
    tz: {name: tz, in: query, description: The zone of the times that are given and printed., schema: {type: string, default: UTC}}
    by: {name: by, in: query, description: "Columns that stand in place of `sym`: `exchange,sym`.", schema: {type: string}}
    price: {name: price, in: query, description: "The price: `bid`, `ask`, `mid` or a column.", schema: {type: string}}
    size: {name: size, in: query, description: The column that is summed as volume., schema: {type: string}}
    symbol: {name: symbol, in: query, description: The column that is the symbol., schema: {type: string}}
    tags: {name: tags, in: query, description: Other columns that tell series apart., schema: {type: string}}
    partition-by: {name: partition-by, in: query, description: "`month`, `date`, `year`, `none` or a column.", schema: {type: string}}
    key: {name: key, in: query, description: "A later row replaces one with these columns, its time and its symbol.", schema: {type: string}}
    no-key: {name: no-key, in: query, description: Take the key away., schema: {type: boolean}}
    append: {name: append, in: query, description: Keep rows that the table already has., schema: {type: boolean}}
    no-append: {name: no-append, in: query, description: Undo `append`., schema: {type: boolean}}
    input-every: {name: input-every, in: query, description: The length of bars in the input., schema: {type: string}}
    input-label: {name: input-label, in: query, description: The edge whose time those bars carry., schema: {type: string, enum: [start, end]}}
    stamp-time: {name: stamp-time, in: query, description: Give rows with no time column the present time., schema: {type: boolean}}
    input-columns: {name: input-columns, in: query, description: "Names in order, with `_` to leave one out.", schema: {type: string}}
    time-format: {name: time-format, in: query, description: "`dmy`, `mdy`, `ymd` or a pattern.", schema: {type: string}}
    input-tz: {name: input-tz, in: query, description: The zone of times that carry no offset., schema: {type: string, default: UTC}}
    time-unit: {name: time-unit, in: query, description: Of times that are numbers., schema: {type: string, enum: [s, ms, us, ns, excel]}}
    encoding: {name: encoding, in: query, description: Of text with no byte-order mark., schema: {type: string, default: UTF-8}}
    decimal: {name: decimal, in: query, description: The decimal mark., schema: {type: string, enum: [point, comma]}}
    columns: {name: columns, in: query, description: Only these columns., schema: {type: string}}
    order: {name: order, in: query, description: "`time` makes one tape.", schema: {type: string, enum: [sym, time], default: sym}}
    limit: {name: limit, in: query, description: Only the first rows., schema: {type: integer, format: int64, minimum: 0}}
    timeout: {name: timeout, in: query, description: "Lowers the time limit: `30s`, `2m`.", schema: {type: string}}
    explain: {name: explain, in: query, description: "In place of the rows, JSON whose `explanation` says how much was read.", schema: {type: boolean}}
    every: {name: every, in: query, required: true, description: "The length of a bar: `250ms`, `5m`, `1d`, `1mo`.", schema: {type: string}}
    offset: {name: offset, in: query, description: "Start each day this long after midnight: `17h`.", schema: {type: string}}
    label: {name: label, in: query, description: The edge whose time a bar carries., schema: {type: string, enum: [start, end], default: start}}
    fill: {name: fill, in: query, description: What an empty bar holds., schema: {type: string, enum: [none, previous, "null"], default: none}}
    bucket: {name: bucket, in: query, description: The bucket's name or id., schema: {type: string}}
    bucketID: {name: bucketID, in: query, description: In place of `bucket`., schema: {type: string}}

  responses:
    Task:
      description: The task.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Task"}
    Run:
      description: The run.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Run"}
    Log:
      description: The oldest first.
      content:
        application/json:
          schema:
            type: object
            properties:
              events: {type: array, items: {$ref: "#/components/schemas/LogEvent"}}
    Rows:
      description: The rows, streamed. A failure midway breaks the connection, so a cut result never looks whole.
      headers:
        Wick-Notes:
          description: Sentences for the user, each percent-encoded, with commas between.
          schema: {type: string}
      content:
        text/csv: {schema: {type: string}}
        text/plain: {schema: {type: string}}
        application/json: {schema: {type: array, items: {type: object}}}
        application/x-ndjson: {schema: {type: string}}
        application/vnd.apache.arrow.stream: {schema: {type: string, format: binary}}
        application/vnd.apache.arrow.file: {schema: {type: string, format: binary}}
        application/vnd.apache.parquet: {schema: {type: string, format: binary}}
    Outcome:
      description: The change is on disk.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Outcome"}
    Error:
      description: >-
        400 for a wrong request, 401 without a good token, 403 for a token that does not allow it,
        404 for what is not there, 413 past a limit, 422 for bad data, and 503 with `Retry-After`
        when the server is busy.
      content:
        application/json:
          schema:
            type: object
            required: [code, message]
            properties:
              code: {type: string, example: invalid}
              message: {type: string}

  schemas:
    Setup:
      type: object
      required: [username, org, bucket]
      properties:
        username: {type: string}
        password: {type: string}
        org: {type: string}
        bucket: {type: string}
        retentionPeriodSeconds: {type: integer, format: int64}
        token: {type: string}
    Bucket:
      type: object
      properties:
        id: {type: string, readOnly: true}
        orgID: {type: string}
        name: {type: string}
        description: {type: string}
        expiredRows: {type: object, readOnly: true, additionalProperties: {type: integer, format: int64}, description: "In the reply to a change, the rows of each table that the retention does not keep."}
        retentionRules:
          description: None, or 0 seconds, keeps rows for ever.
          type: array
          maxItems: 1
          items:
            type: object
            properties:
              type: {type: string, enum: [expire]}
              everySeconds: {type: integer, format: int64}
    Authorization:
      type: object
      properties:
        id: {type: string, readOnly: true}
        token: {type: string, readOnly: true, description: Only in the reply that creates it.}
        orgID: {type: string}
        userID: {type: string}
        user: {type: string, description: "The owner's name, in place of userID. An unknown one is added."}
        expiresAt: {type: string, format: date-time}
        description: {type: string}
        status: {type: string, enum: [active, inactive]}
        permissions:
          type: array
          items:
            type: object
            properties:
              action: {type: string, enum: [read, write]}
              resource:
                type: object
                properties:
                  type: {type: string, example: buckets}
                  id: {type: string, description: "Without it, all of the type."}
    Task:
      type: object
      description: "`name`, `every`, `cron` and `offset` are those of the script's `option task`, and rewrite it."
      properties:
        id: {type: string, readOnly: true}
        org: {type: string}
        orgID: {type: string}
        ownerID: {type: string, readOnly: true}
        authorizationID: {type: string, readOnly: true, description: The token whose rights it runs with.}
        flux: {type: string, maxLength: 100000}
        name: {type: string}
        every: {type: string}
        cron: {type: string}
        offset: {type: string}
        description: {type: string}
        status: {type: string, enum: [active, inactive]}
        nextScheduled: {type: string, format: date-time, readOnly: true}
        latestCompleted: {type: string, format: date-time, readOnly: true}
        lastRunStatus: {type: string, enum: [success, failed, canceled], readOnly: true}
        lastRunError: {type: string, readOnly: true}
        createdAt: {type: string, format: date-time, readOnly: true}
        updatedAt: {type: string, format: date-time, readOnly: true}
    Run:
      type: object
      properties:
        id: {type: string}
        taskID: {type: string}
        status: {type: string, enum: [scheduled, started, success, failed, canceled]}
        scheduledFor: {type: string, format: date-time}
        requestedAt: {type: string, format: date-time}
        startedAt: {type: string, format: date-time}
        finishedAt: {type: string, format: date-time}
        log: {type: array, items: {$ref: "#/components/schemas/LogEvent"}}
    LogEvent:
      type: object
      properties:
        runID: {type: string}
        time: {type: string, format: date-time}
        message: {type: string}
    Deletion:
      type: object
      required: [start, stop]
      properties:
        start: {type: string, format: date-time}
        stop: {type: string, format: date-time, description: Included.}
        predicate: {type: string, example: _measurement="trades" AND symbol="ACME"}
    Texts: {type: array, items: {type: string}}
    Outcome:
      type: object
      properties:
        version: {type: integer, format: int64, description: "The table's version afterwards, or 0 if there is no table."}
        committed: {type: boolean, description: False if there was nothing to change.}
        added: {type: integer, format: int64}
        removed: {type: integer, format: int64}
        repeated: {type: integer, format: int64, description: Rows that the table already had.}
        updated: {type: integer, format: int64, description: Rows that replaced one with their key.}
        notes: {$ref: "#/components/schemas/Texts"}
    Description:
      type: object
      properties:
        table: {type: string}
        version: {type: integer, format: int64}
        holds: {type: string, example: ticks}
        rows: {type: integer, format: int64}
        first: {type: string, format: date-time, nullable: true}
        last: {type: string, format: date-time, nullable: true}
        bytes: {type: integer, format: int64}
        files: {type: integer}
        partitions: {type: string, example: month}
        repeats: {type: string, example: loaded once}
        by: {$ref: "#/components/schemas/Texts"}
        live:
          type: object
          properties:
            unflushed: {type: integer, format: int64, description: Rows that are not yet in files.}
            held: {type: integer, format: int64, description: Rows that wait for a rollover.}
            repeats: {type: integer, format: int64, description: Rows that the table already had.}
        columns:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              type: {type: string}
              roles: {$ref: "#/components/schemas/Texts"}
        symbolCount: {type: integer}
        symbols:
          type: array
          items:
            type: object
            properties:
              sym: {type: string}
              rows: {type: integer, format: int64}
              first: {type: string, format: date-time}
              last: {type: string, format: date-time}
    Names:
      oneOf: [{type: string}, {$ref: "#/components/schemas/Texts"}]
    TicksKeys:
      type: object
      description: The keys of the pipelines' taxonomy may be given too.
      required: [dataType, startDate, endDate, idList]
      additionalProperties: true
      properties:
        dataType: {type: string, description: "A pipeline's table, or `BUCKET/TABLE`."}
        startDate: {type: string, example: 2023.03.29}
        endDate: {type: string, description: "Inclusive, as is `endTime`."}
        startTime: {type: string, example: "09:30"}
        endTime: {type: string}
        temporality: {type: string, enum: [slice, continuous], default: slice}
        idList: {$ref: "#/components/schemas/Names"}
        idCol: {type: string}
        columns: {$ref: "#/components/schemas/Names"}
        applyFilter: {type: array, items: {}, description: "An operator, a column and a value, or a list of those."}
        timeZone: {type: string}
        inputTimeZone: {type: string}
        outputTimeZone: {type: string}
        sortCols: {$ref: "#/components/schemas/Names"}
        limit: {type: integer, format: int64}
        fill: {type: string, enum: [zero, forward]}
    StatsKeys:
      allOf:
        - $ref: "#/components/schemas/TicksKeys"
        - type: object
          required: [analytics]
          properties:
            analytics: {description: "A name such as `VWAP`, or a function and its columns; or a list or an object of those."}
            granularityUnit: {type: string, enum: [millisecond, second, minute, hour, day]}
            granularity: {type: integer, minimum: 1, default: 1}
            byCol: {$ref: "#/components/schemas/Names"}
    RowCount:
      type: object
      properties:
        rows: {type: integer, format: int64}
    Pipeline:
      type: object
      properties:
        name: {type: string}
        taxonomy: {type: object, additionalProperties: {type: string}}
        nextRollover: {type: string}
        tables:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              heldRows: {type: integer, format: int64}
    Organisation:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
    User:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
