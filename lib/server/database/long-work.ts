/**
 * Run inside a transaction that may take minutes, such as a migration. Until it ends, neither the server's own time
 * limits apply nor the one after which a connection gives up on a silent server.
 */
export const LONG_WORK =
  "SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0";
