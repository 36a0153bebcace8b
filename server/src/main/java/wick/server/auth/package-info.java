/// Who may do what: the store's organisation, users, buckets and tokens.
///
/// They are kept in the catalog, so a change by any process holds from the next request on. Any
/// thread may use these classes, and none knows of HTTP. Start with [Accounts].
@NullMarked
package wick.server.auth;

import org.jspecify.annotations.NullMarked;
