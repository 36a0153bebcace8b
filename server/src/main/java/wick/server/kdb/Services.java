package wick.server.kdb;

import wick.server.auth.Accounts;
import java.time.Clock;
import wick.server.gateway.Followers;
import wick.server.gateway.Gateway;
import wick.live.Live;
import java.nio.file.Path;
import wick.server.pipeline.Pipelines;
import wick.server.pipeline.Rollovers;
/// The parts of a server that connections use.
public record Services(
    Accounts accounts,
    Live live,
    Pipelines pipelines,
    Rollovers rollovers,
    Gateway gateway,
    Followers followers,
    Clock clock,
    Path store) {}
