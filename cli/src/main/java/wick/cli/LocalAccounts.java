package wick.cli;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.Wick;
import wick.server.auth.Accounts;
import wick.server.auth.Bucket;
import wick.server.auth.Caller;
import wick.server.auth.Grant;
import wick.server.auth.Token;
import wick.store.TableName;

/// The tokens and buckets of a store on this machine, which it closes.
final class LocalAccounts implements AccountHome {
  private final Wick wick;
  private final Accounts accounts;

  LocalAccounts(Wick wick) {
    this.wick = wick;
    try {
      this.accounts = new Accounts(wick);
    } catch (RuntimeException e) {
      wick.close();
      throw e;
    }
  }

  @Override
  public List<Token> tokens() {
    return accounts.tokens().all();
  }

  @Override
  public String issue(Grant grant) {
    return accounts.tokens().create(grant, null).secret();
  }

  @Override
  public String revoke(String idOrSecret) {
    Caller holder = accounts.authenticate(idOrSecret);
    String id = holder == null ? idOrSecret : holder.token().id();
    accounts.tokens().delete(id, null);
    return id;
  }

  @Override
  public List<Bucket> buckets() {
    return accounts.buckets().all();
  }

  @Override
  public Saved create(String name, String description, @Nullable Duration retention) {
    return saved(accounts.buckets().create(name, description, retention));
  }

  @Override
  public Saved update(Bucket bucket, @Nullable String description, @Nullable Duration retention) {
    return saved(accounts.buckets().update(bucket.id(), null, description, retention));
  }

  private Saved saved(Bucket bucket) {
    return new Saved(bucket, accounts.buckets().expiredRows(bucket));
  }

  @Override
  public List<TableName> delete(Bucket bucket) {
    return accounts.buckets().delete(bucket.id());
  }

  @Override
  public void close() {
    try (wick) {
      accounts.close();
    }
  }
}
