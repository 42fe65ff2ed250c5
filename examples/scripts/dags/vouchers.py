from datetime import datetime

from airflow import DAG
from airflow.providers.apache.hive.operators.hive import HiveOperator

SOURCE = "ods.orders"

with DAG("vouchers", start_date=datetime(2024, 1, 1), schedule="@weekly"):
    HiveOperator(
        task_id="voucher_costs",
        schema="dw",
        hql=f"""
            INSERT OVERWRITE TABLE voucher_costs
            SELECT dt, sum(discount) FROM {SOURCE} GROUP BY dt
        """,
    )
