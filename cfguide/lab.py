"""JupyterLab, set up for the guide."""

import os
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp

FIRST_CHAPTER = "00_start_here.ipynb"


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once. TCP would hold a moving slider's frames for 40 ms."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def launch(folder: Path, options: list[str]) -> None:
    """Serve `folder`, opening on the first chapter. Jupyter's token stays on."""
    # data/labconfig turns off the news pop-up, which would cover the captions.
    settings = [os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).with_name("data"))]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    ours = [
        f"--notebook-dir={folder}",
        f"--LabApp.default_url=/lab/tree/{FIRST_CHAPTER}",
        f"--ServerApp.kernel_websocket_connection_class={__name__}.PromptConnection",
        "--allow-root",
    ]
    LabApp.launch_instance([*ours, *options])
