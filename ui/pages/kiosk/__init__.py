"""`/kiosk`: the big screen."""
