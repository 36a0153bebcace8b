/// The one query type, and how it is answered from files.
///
/// Every interface translates its request into a [Query] and holds no market logic. All input is
/// read and checked before a result has its first row, so a failure never leaves half an answer.
///
/// Uses every package before it. Start with [FileQueries].
@NullMarked
package wick.query;

import org.jspecify.annotations.NullMarked;
