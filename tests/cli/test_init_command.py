def test_init_never_overwrites(run, tmp_path):
    run("init study")
    (tmp_path / "study" / "config.yaml").write_text("mine")
    assert "already has" in run("init study", fails=True)
    assert (tmp_path / "study" / "config.yaml").read_text() == "mine"
