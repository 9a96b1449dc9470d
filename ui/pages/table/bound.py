"""A counter's engine objects for one tab, with the properties that elements bind to made bindable."""

from nicegui import binding

from engine.house.counting.edge import EdgeWatch
from engine.house.counting.seat import CounterSeat
from engine.house.counting.watch import CountWatch


class BoundSeat(CounterSeat):
    state = binding.BindableProperty()
    ending = binding.BindableProperty()


class BoundCount(CountWatch):
    reading = binding.BindableProperty()
    tray = binding.BindableProperty()
    check = binding.BindableProperty()


class BoundEdge(EdgeWatch):
    edge = binding.BindableProperty()
