"""What else the machine was doing while a benchmark ran."""

import psutil


class Interference:
    """On a virtual machine, the host can take the processor away, and every figure then suffers."""

    def __init__(self):
        self._before = psutil.cpu_times()

    def __str__(self):
        used = {name: now - getattr(self._before, name) for name, now in psutil.cpu_times()._asdict().items()}
        stolen = used.get("steal", 0) / (sum(used.values()) - used["idle"])
        return f"{stolen:.0%} of CPU time stolen by the host"
