"""The engine's objects for one browser tab, with the properties that elements bind to made bindable."""

from nicegui import binding

from engine.house.coaching.coach import Coaching
from engine.house.play.visit import Visit


class BoundVisit(Visit):
    balance = binding.BindableProperty()
    slip = binding.BindableProperty()
    offer = binding.BindableProperty()
    messages = binding.BindableProperty()


class BoundCoaching(Coaching):
    remarks = binding.BindableProperty()
    tally = binding.BindableProperty()
