"""The servers of a machine's GPUs, as the pool that starts them sees them."""

import socket
from contextlib import suppress

from opcheck.runner.process.channel import Channel
from opcheck.runner.process.gpu_server import serve_gpu
from opcheck.runner.process.job_process import JobProcess, gpu_first
from opcheck.runner.process.workers import Workers


class GpuServers:
    """`first` has set the backends up on the first GPU already, so it becomes that one's server."""

    def __init__(self, count: int, backends: frozenset[str], first: JobProcess) -> None:
        self._count, self._backends = count, backends
        self._servers: dict[int, tuple[JobProcess, socket.socket]] = {}
        self._connected: dict[int, tuple[JobProcess, JobProcess]] = {}  # a client and its server
        self._start(0, first)

    def _start(self, gpu: int, process: JobProcess) -> None:
        ours, theirs = socket.socketpair()
        process.submit_with_socket(serve_gpu, theirs)
        self._servers[gpu] = process, ours

    def connect(self, index: int, client: JobProcess) -> None:
        """Makes sure that an idle job process can reach a living server."""
        gpu = index % self._count
        if gpu in self._servers and not self._servers[gpu][0].is_alive:
            self._close(gpu)
        if gpu not in self._servers:
            self._start(gpu, JobProcess(gpu_first(gpu, self._count)))
        server, listener = self._servers[gpu]
        if self._connected.get(index) == (client, server):
            return
        servers_end, clients_end = socket.socketpair()
        with servers_end, suppress(OSError):  # if it has just died, the client's call says so
            Channel(servers_end).send((index, self._backends))
            socket.send_fds(listener, [b"."], [servers_end.fileno()])
        client.submit_with_socket(Workers.use_gpu_server, clients_end)
        client.answer()
        self._connected[index] = client, server

    def _close(self, gpu: int) -> None:
        process, listener = self._servers.pop(gpu)
        process.close()
        listener.close()

    def close(self) -> None:
        for process, _ in self._servers.values():
            process.request_exit()
        for gpu in list(self._servers):
            self._close(gpu)
