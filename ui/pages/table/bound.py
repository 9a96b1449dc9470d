"""A counter's engine objects for one tab, with the properties that elements bind to made bindable."""

from nicegui import binding

from engine.house.readiness.count_watch import CountWatch
from engine.house.readiness.edge_watch import EdgeWatch
from engine.house.readiness.seat import CounterSeat


class BoundSeat(CounterSeat):
    state = binding.BindableProperty()
    ending = binding.BindableProperty()


class BoundCount(CountWatch):
    reading = binding.BindableProperty()
    tray = binding.BindableProperty()
    check = binding.BindableProperty()


class BoundEdge(EdgeWatch):
    edge = binding.BindableProperty()
