"""The trivial page that the dashboard is timed against: one slider, one chart and one table."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

st.title("Floor")
x = np.linspace(0, 1, 500)
y = np.sin(x * st.slider("Value", 1, 1000, 500) / 30)
st.plotly_chart(go.Figure(go.Scatter(x=x, y=y)), key="chart")
st.dataframe(pd.DataFrame({"x": x[:200], "y": y[:200]}))
