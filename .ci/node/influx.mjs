// Usage: node influx.mjs WICK
// Ticks in, a task, and bars out, against a real server, with InfluxDB's official client.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { InfluxDB, Point, flux } from "@influxdata/influxdb-client";
import { BucketsAPI, OrgsAPI, TasksAPI } from "@influxdata/influxdb-client-apis";

const OPEN = Date.UTC(2024, 2, 4, 14, 30);
const MINUTES = 5;
const FIELDS = ["open", "high", "low", "close", "volume"];

/** @param {InfluxDB} client */
async function writeTicks(client) {
  const writer = client.getWriteApi("test", "marketdata", "ms");
  for (let tick = 0; tick < 600; tick++) {
    const point = new Point("tradedata")
      .tag("topic", "trades")
      .tag("symbol", tick % 3 ? "ACME" : "BOLT")
      .floatField("Last", (10_000 + ((tick * 37) % 300)) / 100)
      .intField("Size", 1 + tick)
      .timestamp(OPEN + Math.floor(tick / 2) * 1000);
    writer.writePoint(point);
  }
  await writer.close();
}

/** @param {InfluxDB} client */
async function makeBars(client) {
  const orgID = (await new OrgsAPI(client).getOrgs({ org: "test" })).orgs?.[0].id;
  assert(orgID);
  await new BucketsAPI(client).postBuckets({ body: { orgID, name: "ohlc_1m_data" } });
  const tasks = new TasksAPI(client);
  const option = 'option task = {name: "bars", cron: "*/1 * * * 1-5"}\n';
  const script = option + readFileSync(join(import.meta.dirname, "bars.flux"), "utf8");
  const taskID = (await tasks.postTasks({ body: { orgID, flux: script } })).id;
  for (let minute = 1; minute <= MINUTES; minute++) {
    const scheduledFor = new Date(OPEN + minute * 60_000).toISOString();
    let run = await tasks.postTasksIDRuns({ taskID, body: { scheduledFor } });
    while (!run.finishedAt) {
      await setTimeout(20);
      run = await tasks.getTasksIDRunsID({ taskID, runID: String(run.id) });
    }
    assert.equal(run.status, "success", JSON.stringify(run.log));
  }
}

/** @param {InfluxDB} client */
async function readBars(client) {
  /** @type {Record<string, any>[]} */
  const rows = await client.getQueryApi("test").collectRows(
    flux`from(bucket: "ohlc_1m_data") |> range(start: ${new Date(OPEN)})
      |> pivot(rowKey: ["_time"], columnKey: ["_field"], valueColumn: "_value")`,
  );
  return rows.map((row) => [Date.parse(row._time), row.symbol, ...FIELDS.map((name) => row[name])]);
}

const wick = process.argv[2];
const folder = mkdtempSync(join(tmpdir(), "wick-influx-"));
const store = ["--store", join(folder, "store")];
/** @param {string} words */
const run = (words) => execFileSync(wick, [...words.split(" "), ...store], { encoding: "utf8" });

const token = run("setup --org test --bucket marketdata").trim();
const server = spawn(wick, ["serve", "--port", "0", ...store]);
const stopped = once(server, "exit");
try {
  const [ready] = await Promise.race([once(createInterface(server.stdout), "line"), stopped]);
  const client = new InfluxDB({ url: String(ready).replace("Listening on ", ""), token });
  await writeTicks(client);
  await makeBars(client);

  /** @type {Record<string, any>[]} */
  const bars = JSON.parse(run("bars --table marketdata/tradedata --every 1m --label end --format json"));
  assert.equal(bars.length, 2 * MINUTES);
  assert.deepEqual(
    await readBars(client),
    bars.map((bar) => [Date.parse(bar.time), bar.sym, ...FIELDS.map((name) => bar[name])]),
  );
} finally {
  server.kill();
  await stopped;
  rmSync(folder, { recursive: true });
}
