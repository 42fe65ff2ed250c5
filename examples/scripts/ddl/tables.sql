CREATE TABLE ods.orders (
  id       BIGINT,
  discount DECIMAL(10, 2),
  total    DECIMAL(10, 2)
) PARTITIONED BY (dt STRING);

CREATE TABLE dw.orders (id BIGINT, net DECIMAL(11, 2)) PARTITIONED BY (dt STRING);
CREATE TABLE dw.revenue (day STRING, net DECIMAL(21, 2));
CREATE TABLE dw.voucher_costs (day STRING, cost DECIMAL(20, 2));
