package mininetty.example;

/**
 * The user event that {@link Launcher} fires on every open connection when the server is told to stop. A handler that
 * gets it finishes the replies it has begun, and closes the connection.
 */
enum ServerStopEvent {
    INSTANCE
}
