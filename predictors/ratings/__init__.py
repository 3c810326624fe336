"""Match ratings from 0 to 10: the scale, and the LSTM that predicts the next one."""
