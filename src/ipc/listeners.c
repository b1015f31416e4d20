#include "ipc/listeners.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

bool listeners_open(struct listeners *listeners, struct error *error)
{
    listeners->count = 0;
    if (!discovery_join(&listeners->discovery, DISCOVERY_GAME, error))
        return false;
    listeners_refresh(listeners);
    return true;
}

static void close_connections(struct listeners *listeners)
{
    while (listeners->count > 0)
        close(listeners->connections[--listeners->count].fd);
}

void listeners_close(struct listeners *listeners)
{
    close_connections(listeners);
    discovery_leave(&listeners->discovery);
}

void listeners_send(const struct listeners *listeners, const void *message, size_t size)
{
    for (size_t i = 0; i < listeners->count; i++) {
        const ssize_t sent = write(listeners->connections[i].fd, message, size);
        /* Half a message would garble the rest. Hanging up wakes our own poll, to connect anew. */
        if (sent > 0 && (size_t)sent < size)
            shutdown(listeners->connections[i].fd, SHUT_RDWR);
    }
}

size_t listeners_poll_fds(const struct listeners *listeners, struct pollfd fds[LISTENERS_MAX_FDS])
{
    fds[0] = (struct pollfd){.fd = listeners->discovery.fd, .events = POLLIN};
    for (size_t i = 0; i < listeners->count; i++)
        fds[i + 1] = (struct pollfd){.fd = listeners->connections[i].fd, .events = POLLIN};
    return listeners->count + 1;
}

/* Listeners never write, so anything but "nothing yet" is the end. */
static bool is_connected(int fd)
{
    char byte;
    return read(fd, &byte, 1) < 0 && errno == EAGAIN;
}

/* Takes a listener's live connection out of the list, or else makes a new one. */
static int take_connection(struct listeners *listeners, const struct discovery_name *name)
{
    for (size_t i = 0; i < listeners->count; i++) {
        const int fd = listeners->connections[i].fd;
        if (strcmp(listeners->connections[i].name.text, name->text) == 0 && is_connected(fd)) {
            listeners->connections[i] = listeners->connections[--listeners->count];
            return fd;
        }
    }
    return discovery_connect(&listeners->discovery, name);
}

void listeners_refresh(struct listeners *listeners)
{
    for (int notice; (notice = discovery_accept(&listeners->discovery)) != -1;)
        close(notice);

    struct discovery_name names[DISCOVERY_MAX_NAMES];
    const size_t listed = discovery_list(&listeners->discovery, DISCOVERY_LISTENER, names);
    struct listener_connection connections[LISTENERS_MAX];
    size_t connected = 0;
    for (size_t i = 0; i < listed && connected < LISTENERS_MAX; i++) {
        const int fd = take_connection(listeners, &names[i]);
        if (fd != -1)
            connections[connected++] = (struct listener_connection){names[i], fd};
    }
    close_connections(listeners);
    memcpy(listeners->connections, connections, connected * sizeof connections[0]);
    listeners->count = connected;
}
