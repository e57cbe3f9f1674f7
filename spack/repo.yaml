# No `api` key: Spack 0.23 knows none, and Spack 1 then reads this layout too.
repo:
  namespace: teamprim
