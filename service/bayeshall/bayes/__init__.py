"""The mathematics: networks, graphs, planning and inference. Depends on numpy and networkx alone."""
