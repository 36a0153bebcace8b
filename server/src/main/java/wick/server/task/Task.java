package wick.server.task;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import wick.server.auth.Action;
import wick.server.auth.Caller;
import wick.server.auth.Permission;

/// A script with a schedule.
///
/// @param token the id of the token whose rights it runs with
/// @param owner the id of that token's user
/// @param next the scheduled time of its next run; null if it is inactive, or its cron has ended
/// @param latestCompleted the latest time of its schedule whose run has ended, or else `created`
public record Task(
    String id,
    String script,
    TaskOption option,
    String description,
    String token,
    String owner,
    boolean active,
    @Nullable Instant next,
    Instant latestCompleted,
    Run.@Nullable Status lastStatus,
    @Nullable String lastError,
    Instant created,
    Instant updated) {

  /// Scripts and errors name buckets, and a change acts with the task's rights. So another token's
  /// task is only for a caller to whom it could show or lend nothing new.
  boolean isOpenTo(Caller caller, Action action) {
    return caller.may(action, Permission.TASKS, id)
        && (token.equals(caller.token().id())
            || (caller.may(Action.READ, Permission.BUCKETS)
                && caller.may(action, Permission.BUCKETS)));
  }
}
