from pathlib import Path


def test_a_file_keeps_its_mark_and_line_ends(cli, tmp_path):
    (tmp_path / "in.txt").write_bytes("\ufeffthe zorbatex office\r\n\r\nwe left PARIS".encode())
    (tmp_path / "words.txt").write_text("ZorbaTex\n")
    done = cli("truecase", tmp_path / "in.txt", "--mode", "intrinsic", "--words", tmp_path / "words.txt")
    assert (done.stdout, done.stderr) == ("\ufeffthe ZorbaTex office\r\n\r\nwe left Paris", "")


def test_keep_case(cli):
    done = cli("truecase", "--keep-case", stdin="it draws 5 mW in london\nWE LEFT LONDON\n")
    assert (done.stdout, done.stderr) == ("It draws 5 mW in London\nWe left London\n", "")


def test_export_then_a_damaged_model(cli, tmp_path):
    assert cli("export", "truecaser", "-o", tmp_path).returncode == 0
    (tmp_path / "weights.safetensors").write_bytes(b"")
    done = cli("truecase", "--model", tmp_path, stdin="hello\n")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "the model is damaged" in done.stderr


def test_train_reports_a_missing_file_in_one_line(cli, tmp_path):
    done = cli("train", "truecaser/counted.gin", "--file", tmp_path / "absent.txt", "-o", tmp_path / "run")
    assert (done.returncode, done.stderr) == (2, f"itn-jax: {tmp_path / 'absent.txt'}: no such file\n")


def test_gin_path(cli):
    assert Path(cli("gin-path").stdout.strip(), "train.gin").is_file()
