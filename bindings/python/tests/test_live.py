import socket

import numpy as np
import pytest
import tacit


def test_a_played_file_gives_every_sample_and_ends(simulated, simulated_file):
    with tacit.Source(f"file:{simulated_file},speed=max", distance_mm=500) as source:
        x = np.concatenate([batch["x"] for batch in source])
        assert source.has_ended and source.device and source.screen.distance_mm == 500
    np.testing.assert_allclose(x, simulated["x"], atol=0.01)
    with pytest.raises(tacit.Error, match="closed"):
        source.read()


def test_a_tracker_that_is_not_there_says_why(recwarn):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        name = f"gazepoint:127.0.0.1:{unheard.getsockname()[1]}"
        assert tacit.trackers(name) == []
        with tacit.Source(name) as source:
            for _ in range(100):
                assert len(source.read(timeout=0.1)["t_ms"]) == 0
                if source.problem:
                    break
    assert "Gazepoint" in source.problem
    assert str(recwarn.pop(tacit.Note).message) == source.problem


def test_a_wrong_name_is_refused():
    with pytest.raises(tacit.Error, match="telescope"):
        tacit.Source("telescope")
