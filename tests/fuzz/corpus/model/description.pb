:Ñ2»
xDataŠ
"NCHWR.
_mbatch_origin_input_dims
ÿÿÿÿÿÿÿÿÿR(
_data_related_aipp_modestatic_aippR
aippR
input_formatR#
_aipp_outputs
NCHW:4:4,3,8,82K
cCaseR

_batch_numR
_pred_value_0
R
_pred_value_1
2D
o	NetOutputŠ
"NCHWR#
_dynamic_output_dims
	0,0,1,2