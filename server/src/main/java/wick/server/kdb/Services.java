package wick.server.kdb;

import java.nio.file.Path;
import java.time.Clock;
import wick.live.Live;
import wick.server.auth.Accounts;
import wick.server.gateway.Followers;
import wick.server.gateway.Gateway;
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
