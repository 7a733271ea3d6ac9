"""The wheel, and the Compose file's own commands run natively. No test here needs a Docker engine."""

import json
import os
import re
import shutil
import ssl
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.classmates import ok
from tests.processes import Server, free_port, wait_until

ROOT = Path(__file__).parent.parent


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def compose_config(**env):
    words = [program("docker-compose"), "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(words, cwd=ROOT, env={"PATH": os.environ["PATH"], **env}, capture_output=True, text=True)


def test_the_wheel_serves_away_from_the_checkout(tmp_path, join):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    server = Server(tmp_path)
    server.env["PYTHONPATH"] = str(tmp_path / "site")
    finding = [sys.executable, "-c", "from bayeshall.store.opening import MIGRATIONS; print(MIGRATIONS)"]
    assert subprocess.check_output(finding, env=server.env, text=True).startswith(str(tmp_path))
    with server:
        ok(join(server).ask("/networks/samples/sprinkler"))
        for path in ("/", "/static/site.css", "/docs"):
            assert httpx.get(server.url + path, follow_redirects=True, verify=False).is_success


def test_compose_has_no_default_secret_and_opens_only_the_proxy():
    assert "POSTGRES_PASSWORD" in compose_config().stderr
    services = json.loads(compose_config(POSTGRES_PASSWORD="chosen").stdout)["services"]
    assert [name for name, service in services.items() if service.get("ports")] == ["proxy"]
    assert re.search(r"^USER bayeshall$", (ROOT / "Dockerfile").read_text(), re.MULTILINE)


def test_the_commands_of_compose_serve_https_on_postgresql(tmp_path, cluster, join):
    domain = f"localhost:{free_port()}"
    services = json.loads(compose_config(POSTGRES_PASSWORD="chosen", DOMAIN=domain).stdout)["services"]
    options = ["127.0.0.1" if word == "0.0.0.0" else word for word in services["service"]["command"][2:]]
    public_url = services["service"]["environment"]["BAYESHALL_PUBLIC_URL"]
    with Server(tmp_path, *options, database_url=cluster.new_database(), public_url=public_url) as server:
        health_check = json.loads(re.search(r"^ +CMD (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[1])
        subprocess.run([sys.executable, "-c", health_check[2].replace("8000", str(server.port))], check=True)
        assert "bh_" not in server.stdout.read_text()

        # The same file, kept to loopback and off the ports that need root.
        private = f"{{\n\tadmin off\n\tdefault_bind 127.0.0.1\n\thttp_port {free_port()}"
        (tmp_path / "Caddyfile").write_text((ROOT / "Caddyfile").read_text().replace("{", private, 1))
        env = services["proxy"]["environment"] | {"UPSTREAM": f"127.0.0.1:{server.port}", "HOME": str(tmp_path)}
        log = tmp_path / "proxy.log"
        with (
            log.open("w") as output,
            subprocess.Popen([program("caddy"), "run"], cwd=tmp_path, env=env, stderr=output) as proxy,
        ):
            try:
                wait_until(lambda: "certificate obtained" in log.read_text())
                authority = ssl.create_default_context(cafile=next(tmp_path.rglob("root.crt")))
                headers = {"Authorization": f"Bearer {join(server, 'admin').token}"}
                with httpx.Client(base_url=public_url, verify=authority, headers=headers) as browser:
                    link = ok(browser.post("/api/v1/users", json={"username": "s001"}), 201)["invite_url"]
                    assert link.startswith(public_url)
                    assert "Secure" in browser.get(link).headers["Set-Cookie"]
                    server.kill()
                    assert browser.get(link).status_code == 502
                assert "bh_" not in log.read_text()
            finally:
                proxy.kill()
