// Usage: node node-q.mjs WICK
// Runs Refinery's example of loading static data against a real server, with the client node-q.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import q from "node-q";

/** @typedef {{sym: string, time: Date, price: number, volume: number}} Trade */

const CONFIG = {
  "pipelines/demo.yaml": `pipeline:
  name: DemoPipeline
  type: realtime
  allow-non-timeseries-data: true
  taxonomy: {region: global, data-source: demo}
  processes: {tp: {port: 0, pub-mode: timer}, hdb: {timeout: 30}}`,
  "tables/trades.yaml": `table:
  name: DemoTable
  id-col: sym
  time-col: time
  taxonomy: [{data-source: demo}]
  columns:
    - {name: time, data-type: timestamp}
    - {name: sym, data-type: symbol}
    - {name: price, data-type: float}
    - {name: volume, data-type: long}`,
  "tables/names.yaml": `table:
  name: Names
  id-col: sym
  taxonomy: [{data-source: demo}]
  columns: [{name: sym, data-type: symbol}, {name: name, data-type: string}]`,
};

const START = Date.UTC(2023, 2, 29);
const CHUNKS = 20;
const CHUNK_ROWS = 2_500;

/**
 * @param {number} second
 * @param {string} sym
 * @param {number} price
 * @param {number} volume
 * @returns {Trade}
 */
function trade(second, sym, price, volume) {
  return { sym, time: new Date(START + second * 1000), price, volume };
}

/**
 * node-q cannot send a table, so rows go as columns. Ints stand in for longs.
 * @param {Trade[]} trades
 */
function columns(trades) {
  return [
    q.timestamps(trades.map((each) => each.time)),
    q.symbols(trades.map((each) => each.sym)),
    q.floats(trades.map((each) => each.price)),
    q.ints(trades.map((each) => each.volume)),
  ];
}

/**
 * node-q passes timestamps through doubles, and may lose a millisecond.
 * @param {Trade} row
 * @returns {Trade}
 */
function toTheSecond(row) {
  return { ...row, time: new Date(Math.round(row.time.getTime() / 1000) * 1000) };
}

/**
 * @param {number} port
 * @param {string} password
 * @returns {Promise<q.Connection>}
 */
function connect(port, password) {
  return new Promise((resolve, reject) => {
    q.connect({ host: "127.0.0.1", port, user: "feed", password }, (error, connection) =>
      connection ? resolve(connection) : reject(error),
    );
  });
}

/**
 * @param {q.Connection} connection
 * @param {"k" | "ks"} method `k` is sync, and `ks` async
 * @returns {(name: string, ...parameters: unknown[]) => Promise<any>}
 */
function caller(connection, method) {
  return promisify(connection[method].bind(connection));
}

/**
 * @param {import("node:stream").Readable} stream
 * @param {RegExp} pattern
 * @returns {Promise<string>} the pattern's group in the first line that has it
 */
async function find(stream, pattern) {
  for await (const line of createInterface(stream)) {
    const match = pattern.exec(line);
    if (match) {
      return match[1];
    }
  }
  throw new Error(`the server ended before it printed ${pattern}`);
}

/**
 * @param {number} port
 * @param {string} token
 * @param {() => void} rollOver
 */
async function run(port, token, rollOver) {
  await assert.rejects(connect(port, "no token"));
  const [feed, subscriber] = await Promise.all([connect(port, token), connect(port, token)]);
  const sync = caller(feed, "k");
  const demoTable = q.symbol("DemoTable");
  /** @param {string} table */
  const ticks = (table) =>
    sync(
      ".gwClient.query.sync[`getTicks; `dataSource`dataType`startDate`endDate`idList!" +
        `(\`demo; \`${table}; 2023.03.29; .z.d; \`)]`,
    );

  await caller(subscriber, "k")(".u.sub[`;`]");
  const pushed = once(subscriber, "upd");
  const three = [trade(5, "AAPL", 20, 5), trade(6, "TSL", 23, 10), trade(7, "JPM", 25, 2)];
  await sync("upd", demoTable, columns(three));
  assert.deepEqual(await pushed, ["DemoTable", three]);
  subscriber.close();

  const many = Array.from({ length: CHUNKS * CHUNK_ROWS }, (_, row) =>
    trade(10 + row, `S${row % 7}`, row / 4, row),
  );
  for (let row = 0; row < many.length; row += CHUNK_ROWS) {
    await caller(feed, "ks")("upd", demoTable, columns(many.slice(row, row + CHUNK_ROWS)));
  }
  await sync("");
  await sync("upd", demoTable, [q.symbol("NOW"), 1.5, 3]);
  await sync("upd", q.symbol("Names"), [q.symbol("AAPL"), "Apple"]);
  await assert.rejects(sync("upd", demoTable, [q.symbol("X"), "dear", 3]), /column price/);

  assert.deepEqual(await ticks("DemoTable"), []);
  rollOver();
  /** @type {Trade[]} */
  const stored = await ticks("DemoTable");
  assert.equal(stored.pop()?.sym, "NOW");
  assert.deepEqual(stored.map(toTheSecond), [...three, ...many]);
  assert.equal((await ticks("Names"))[0].name, "Apple");

  const day = q.date(new Date(START));
  const keys = { dataType: demoTable, startDate: day, endDate: day, idList: q.symbol("JPM") };
  assert.deepEqual(await sync("getTicks", keys), [three[2]]);
  feed.close();
}

const wick = process.argv[2];
const folder = mkdtempSync(join(tmpdir(), "wick-node-q-"));
for (const [name, text] of Object.entries(CONFIG)) {
  const file = join(folder, "config", name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
const store = ["--store", join(folder, "store")];
const token = execFileSync(wick, ["setup", ...store], { encoding: "utf8" }).trim();
const server = spawn(wick, ["serve", "--port", "0", "--config", join(folder, "config"), ...store]);
const stopped = once(server, "exit");
try {
  const [url, port] = await Promise.all([
    find(server.stdout, /^Listening on (.+)/),
    find(server.stderr, /kdb\+ IPC for .* on port (\d+)/),
  ]);
  const rollover = ["pipeline", "--rollover", "DemoPipeline", "--instance", "0", "--include-today"];
  await run(Number(port), token, () =>
    execFileSync(wick, [...rollover, "--url", url, "--token", token]),
  );
} finally {
  server.kill();
  await stopped;
  rmSync(folder, { recursive: true });
}
