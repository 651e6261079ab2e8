# The packages of pyproject.toml, from conda-forge. A test keeps the two lists the same.
name: nearest
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13  # Binder reads only `=`, and would otherwise start from Python 3.10
  - anywidget>=0.9.18
  - beautifulsoup4>=4.13
  - contourpy>=1.3
  - ipykernel>=6.17.1
  - ipython>=7.34
  - ipywidgets>=7.7.1
  - jinja2>=3.1.6
  - jupyter_client>=7.4.9
  - jupyter_server>=2.20
  - jupyterlab>=4.4
  - markdown-it-py>=3.0
  - matplotlib-base>=3.10
  - mdit-py-plugins>=0.4.2
  - nbclient>=0.10
  - nbconvert-core>=7.16.6
  - nbformat>=5.10.4
  - nbval>=0.11
  - numpy>=2.1
  - pandas>=2.2.3
  - pillow>=11.3
  - pooch>=1.8.2
  - pygments>=2.18
  - scikit-learn>=1.6
  - scipy>=1.15
  - threadpoolctl>=3.5
  - tornado>=6.4
  - tqdm>=4.67
  - traitlets>=5.7.1
  - voila>=0.5.11
  - xlsxwriter>=3.2.1
  - pip
  - pip:
      - -e .  # the course itself; it brings chardet, python-calamine and ziamath from PyPI
