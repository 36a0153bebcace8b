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
  - {name: Server, description: The server itself.}

paths:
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
        - {name: stamp-time, in: query, description: Give rows with no time column the present time., schema: {type: boolean}}
        - {name: commit-each-file, in: query, description: Keep the files that were loaded before a failure., schema: {type: boolean}}
        - {name: skip-bad-rows, in: query, description: "Leave bad rows out, and return them.", schema: {type: boolean}}
        - {name: input-format, in: query, description: "A vendor's layout, or `csv` for none.", schema: {type: string}}
        - {name: input-columns, in: query, description: "Names in order, with `_` to leave one out.", schema: {type: string}}
        - {name: input-tz, in: query, description: The zone of times that carry no offset., schema: {type: string, default: UTC}}
        - {name: time-format, in: query, description: "`dmy`, `mdy`, `ymd` or a pattern.", schema: {type: string}}
        - {name: time-unit, in: query, description: Of times that are numbers., schema: {type: string, enum: [s, ms, us, ns, excel]}}
        - {name: encoding, in: query, description: Of text with no byte-order mark., schema: {type: string, default: UTF-8}}
        - {name: decimal, in: query, description: The decimal mark., schema: {type: string, enum: [point, comma]}}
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

  parameters:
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

  responses:
    Rows:
      description: The rows, streamed. A failure midway breaks the connection, so a cut result never looks whole.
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
